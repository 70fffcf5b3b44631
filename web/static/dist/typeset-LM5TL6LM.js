import{a as o,b as r}from"./chunk-SARD2YEZ.js";import"./chunk-XEOD35SM.js";export{o as ready,r as typeset};
