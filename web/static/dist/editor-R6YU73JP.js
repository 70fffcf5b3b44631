import{a as o,b as r}from"./chunk-4H4LJLUG.js";import"./chunk-K2T3MM5L.js";import"./chunk-Y7B3DOKU.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
