import{a as o,b as r}from"./chunk-XTVD3SVG.js";import"./chunk-POQGCLF4.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
