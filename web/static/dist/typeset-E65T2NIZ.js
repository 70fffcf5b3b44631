import{a as o,b as r}from"./chunk-RUTTWZR2.js";import"./chunk-MOHALAHR.js";export{o as ready,r as typeset};
