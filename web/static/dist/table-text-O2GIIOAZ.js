import{a as r,b as m}from"./chunk-M7GX3FCO.js";import"./chunk-4IYWOGDH.js";import{a as o}from"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{r as fitsInLink,o as pack,m as unpack};
