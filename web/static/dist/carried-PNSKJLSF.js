import{a as o,b as r}from"./chunk-SNIT3KSB.js";import"./chunk-D3W5DW45.js";import"./chunk-F2JPOZ27.js";import"./chunk-2YVZ7RUI.js";export{r as fitsInLink,o as lessonAddress};
