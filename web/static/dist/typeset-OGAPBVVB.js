import{a as o,b as r}from"./chunk-KJ533CWR.js";import"./chunk-X2UGNSML.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
