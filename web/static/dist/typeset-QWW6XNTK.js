import{a as o,b as r}from"./chunk-7QJ5TXDA.js";import"./chunk-JX2EDMUK.js";export{o as ready,r as typeset};
