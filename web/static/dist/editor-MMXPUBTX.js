import{a as o,b as r}from"./chunk-ZRTLWQ76.js";import"./chunk-YCLKXN42.js";import"./chunk-OYGWASEQ.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
