import{a as r,b as m}from"./chunk-U3ZYHYVB.js";import"./chunk-KGLKSTG2.js";import{a as o}from"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{r as fitsInLink,o as pack,m as unpack};
