import{a as o,b as r}from"./chunk-2WBPZBBI.js";import"./chunk-KTD6WYXS.js";import"./chunk-AMK3XAG5.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
