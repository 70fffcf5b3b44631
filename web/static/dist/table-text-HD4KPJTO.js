import{a as r,b as m}from"./chunk-BA2CZB4W.js";import"./chunk-OYGWASEQ.js";import{a as o}from"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{r as fitsInLink,o as pack,m as unpack};
