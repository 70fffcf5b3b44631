import{a as o}from"./chunk-KYNVMRPV.js";import"./chunk-2YVZ7RUI.js";export{o as useTable};
