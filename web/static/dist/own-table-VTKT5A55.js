import{a as o}from"./chunk-K63QGIZQ.js";import"./chunk-OYGWASEQ.js";export{o as useTable};
