import{a as r,b as m}from"./chunk-WRHW7KN6.js";import"./chunk-DMGCKV7Z.js";import{a as o}from"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{r as fitsInLink,o as pack,m as unpack};
