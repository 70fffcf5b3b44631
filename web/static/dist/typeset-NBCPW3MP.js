import{a as o,b as r}from"./chunk-KTD6WYXS.js";import"./chunk-AMK3XAG5.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
