import{a as r,b as m}from"./chunk-YODCHEEX.js";import"./chunk-FRTSZ5LW.js";import{a as o}from"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{r as fitsInLink,o as pack,m as unpack};
