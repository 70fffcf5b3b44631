import{a as o,b as r}from"./chunk-VT557DWS.js";import"./chunk-KJ533CWR.js";import"./chunk-X2UGNSML.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
