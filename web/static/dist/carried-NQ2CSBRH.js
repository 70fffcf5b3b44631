import{a as o,b as r}from"./chunk-NWFYZBS6.js";import"./chunk-7HJOQS73.js";import"./chunk-F2JPOZ27.js";import"./chunk-X2UGNSML.js";export{r as fitsInLink,o as lessonAddress};
