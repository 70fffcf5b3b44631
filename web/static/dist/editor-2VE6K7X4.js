import{a as o,b as r}from"./chunk-XWJ43YQP.js";import"./chunk-JPV6CFSP.js";import"./chunk-DMGCKV7Z.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
