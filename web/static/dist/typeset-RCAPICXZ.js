import{a as o,b as r}from"./chunk-NI5FQJ3Q.js";import"./chunk-DITT5VOC.js";export{o as ready,r as typeset};
