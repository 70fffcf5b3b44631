import{a as o,b as r}from"./chunk-TBLIB3BE.js";import"./chunk-GCOLDM3W.js";export{o as ready,r as typeset};
