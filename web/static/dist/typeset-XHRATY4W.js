import{a as o,b as r}from"./chunk-BNN4QZOB.js";import"./chunk-SM3JRRFB.js";export{o as ready,r as typeset};
