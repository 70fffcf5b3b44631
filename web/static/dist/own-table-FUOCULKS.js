import{a as o}from"./chunk-7JV7DHPP.js";import"./chunk-DIKG4DUY.js";export{o as useTable};
