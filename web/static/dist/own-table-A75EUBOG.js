import{a as o}from"./chunk-FAVRTSTV.js";import"./chunk-GCOLDM3W.js";export{o as useTable};
