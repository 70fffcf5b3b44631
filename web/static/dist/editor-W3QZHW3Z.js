import{a as o,b as r}from"./chunk-HBLXO4TE.js";import"./chunk-HASVJFAP.js";import"./chunk-XOJBXX4L.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
