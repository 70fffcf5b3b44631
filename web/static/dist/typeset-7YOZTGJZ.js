import{a as o,b as r}from"./chunk-425UBIDA.js";import"./chunk-4XFFWU66.js";export{o as ready,r as typeset};
