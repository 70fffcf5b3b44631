import{a as o,b as r}from"./chunk-RXWWCWI5.js";import"./chunk-YAF3NTTY.js";import"./chunk-F2JPOZ27.js";import"./chunk-POQGCLF4.js";export{r as fitsInLink,o as lessonAddress};
