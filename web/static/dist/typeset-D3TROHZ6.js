import{a as o,b as r}from"./chunk-K2T3MM5L.js";import"./chunk-Y7B3DOKU.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
