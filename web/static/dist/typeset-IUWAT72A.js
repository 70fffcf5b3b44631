import{a as o,b as r}from"./chunk-YCLKXN42.js";import"./chunk-OYGWASEQ.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
