import{a as o}from"./chunk-IWN5SYBH.js";import"./chunk-PG5W2FDT.js";import"./chunk-BYOYABWB.js";export{o as useTable};
