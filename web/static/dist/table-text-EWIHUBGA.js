import{a as r,b as m}from"./chunk-FVGYZXWO.js";import"./chunk-JC4DQ7MG.js";import{a as o}from"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{r as fitsInLink,o as pack,m as unpack};
