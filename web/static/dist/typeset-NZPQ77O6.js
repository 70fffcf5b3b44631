import{a as o,b as r}from"./chunk-3Z2FL34H.js";import"./chunk-5STKOC7B.js";export{o as ready,r as typeset};
