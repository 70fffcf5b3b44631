import{a as o,b as r}from"./chunk-QG4FXT7R.js";import"./chunk-FRTSZ5LW.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
