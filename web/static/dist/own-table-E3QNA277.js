import{a as o}from"./chunk-XFLVJEJF.js";import"./chunk-Y7B3DOKU.js";export{o as useTable};
