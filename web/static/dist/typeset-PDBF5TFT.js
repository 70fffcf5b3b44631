import{a as o,b as r}from"./chunk-L5A2MWOJ.js";import"./chunk-LSQRBNRI.js";export{o as ready,r as typeset};
