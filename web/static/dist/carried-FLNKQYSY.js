import{a as o,b as r}from"./chunk-FL3GC7UW.js";import"./chunk-B47GUYWS.js";import"./chunk-F2JPOZ27.js";import"./chunk-4ET7O65E.js";export{r as fitsInLink,o as lessonAddress};
