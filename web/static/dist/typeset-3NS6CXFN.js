import{a as o,b as r}from"./chunk-3EHBQD75.js";import"./chunk-CMOUKZYO.js";export{o as ready,r as typeset};
