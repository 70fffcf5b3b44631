import{a as o}from"./chunk-G6KMNKVG.js";import"./chunk-PRT6SNIW.js";export{o as useTable};
