import{a as o,b as r}from"./chunk-TR2W64SS.js";import"./chunk-2SCR6IW7.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
