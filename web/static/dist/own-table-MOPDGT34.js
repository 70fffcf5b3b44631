import{a as o}from"./chunk-U3VKMOIR.js";import"./chunk-FRTSZ5LW.js";export{o as useTable};
