import{a as o,b as r}from"./chunk-HASVJFAP.js";import"./chunk-XOJBXX4L.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
