import{a as o,b as r}from"./chunk-377XJ2C5.js";import"./chunk-AWARW32A.js";export{o as ready,r as typeset};
