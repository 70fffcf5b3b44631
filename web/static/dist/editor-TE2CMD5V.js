import{a as o,b as r}from"./chunk-O6ICG3SZ.js";import"./chunk-6BDVIYPV.js";import"./chunk-5MHXSMCW.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
