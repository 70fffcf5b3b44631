import{a as o,b as r}from"./chunk-5TZVT65J.js";import"./chunk-QG4FXT7R.js";import"./chunk-FRTSZ5LW.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
