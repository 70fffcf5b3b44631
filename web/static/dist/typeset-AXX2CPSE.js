import{a as o,b as r}from"./chunk-CEIQVGW3.js";import"./chunk-VNTWNJYJ.js";export{o as ready,r as typeset};
