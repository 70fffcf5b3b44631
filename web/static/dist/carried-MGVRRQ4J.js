import{a as o,b as r}from"./chunk-KAIXLBDS.js";import"./chunk-2PPNOWEC.js";import"./chunk-F2JPOZ27.js";import"./chunk-AMK3XAG5.js";export{r as fitsInLink,o as lessonAddress};
