import{a as o,b as r}from"./chunk-6RF3KA25.js";import"./chunk-PXOT3X3D.js";import"./chunk-F2JPOZ27.js";import"./chunk-XOJBXX4L.js";export{r as fitsInLink,o as lessonAddress};
