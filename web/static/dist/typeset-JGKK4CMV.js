import{a as o,b as r}from"./chunk-YWPO46ZE.js";import"./chunk-IDSMH2FT.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
