import{a as o,b as r}from"./chunk-STDZLC5C.js";import"./chunk-XTVD3SVG.js";import"./chunk-POQGCLF4.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
