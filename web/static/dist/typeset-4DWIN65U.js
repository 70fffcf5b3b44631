import{a as o,b as r}from"./chunk-VINY4HHE.js";import"./chunk-DIKG4DUY.js";export{o as ready,r as typeset};
