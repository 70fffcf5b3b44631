import{a as o,b as r}from"./chunk-65G7SOLR.js";import"./chunk-F3W6S4XY.js";import"./chunk-PRT6SNIW.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
