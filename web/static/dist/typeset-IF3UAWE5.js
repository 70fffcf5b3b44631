import{a as o,b as r}from"./chunk-F3W6S4XY.js";import"./chunk-PRT6SNIW.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
