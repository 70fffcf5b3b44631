import{a as o,b as r}from"./chunk-KQ466DYC.js";import"./chunk-NFW2I52M.js";export{o as ready,r as typeset};
