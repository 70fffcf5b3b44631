import{a as o,b as r}from"./chunk-D7RHDMVI.js";import"./chunk-CT3AH4ZZ.js";export{o as ready,r as typeset};
