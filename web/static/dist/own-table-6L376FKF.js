import{a as o}from"./chunk-VF2STNWX.js";import"./chunk-BDJG4JQF.js";import"./chunk-WVMCW45F.js";export{o as useTable};
