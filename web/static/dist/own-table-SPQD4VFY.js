import{a as o}from"./chunk-NRMHBMOC.js";import"./chunk-AAVCI3PD.js";import"./chunk-GS55WOS3.js";export{o as useTable};
