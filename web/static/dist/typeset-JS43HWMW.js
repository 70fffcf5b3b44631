import{a as o,b as r}from"./chunk-O5BZRF5Y.js";import"./chunk-NIXN4EZ5.js";export{o as ready,r as typeset};
