import{a as o,b as r}from"./chunk-M2BWT24C.js";import"./chunk-BIDV5P2T.js";import"./chunk-F2JPOZ27.js";import"./chunk-PRT6SNIW.js";export{r as fitsInLink,o as lessonAddress};
