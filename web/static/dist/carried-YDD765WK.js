import{a as o,b as r}from"./chunk-4YXUPZJJ.js";import"./chunk-XZHXYOIH.js";import"./chunk-F2JPOZ27.js";import"./chunk-Y7B3DOKU.js";export{r as fitsInLink,o as lessonAddress};
