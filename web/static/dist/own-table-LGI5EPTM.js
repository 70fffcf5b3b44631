import{a as o}from"./chunk-GFTWCUMU.js";import"./chunk-CT3AH4ZZ.js";export{o as useTable};
