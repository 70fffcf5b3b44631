import{a as o,b as r}from"./chunk-QMO2LTXU.js";import"./chunk-ARKAR7XK.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
