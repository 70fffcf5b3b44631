import{a as o,b as r}from"./chunk-JFYNXO6Q.js";import"./chunk-LAR5BZCJ.js";export{o as ready,r as typeset};
