import{a as o,b as r}from"./chunk-MITTPFBS.js";import"./chunk-A2PKKQR2.js";import"./chunk-JC4DQ7MG.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
