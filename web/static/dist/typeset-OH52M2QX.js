import{a as o,b as r}from"./chunk-ILWZBQ7J.js";import"./chunk-VY27QHD5.js";export{o as ready,r as typeset};
