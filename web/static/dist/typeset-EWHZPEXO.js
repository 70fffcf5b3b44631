import{a as o,b as r}from"./chunk-LBDCL2NP.js";import"./chunk-Q4YYXKJG.js";export{o as ready,r as typeset};
