import{a as o,b as r}from"./chunk-2Q6FLSK7.js";import"./chunk-TR2W64SS.js";import"./chunk-2SCR6IW7.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
