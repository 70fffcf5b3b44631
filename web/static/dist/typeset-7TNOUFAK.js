import{a as o,b as r}from"./chunk-A2PKKQR2.js";import"./chunk-JC4DQ7MG.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
