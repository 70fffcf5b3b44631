import{a as o,b as r}from"./chunk-JPV6CFSP.js";import"./chunk-DMGCKV7Z.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
