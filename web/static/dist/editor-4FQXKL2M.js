import{a as o,b as r}from"./chunk-DGRS7ZAG.js";import"./chunk-F7UWWOHX.js";import"./chunk-4ET7O65E.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
