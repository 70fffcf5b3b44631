import{a as o,b as r}from"./chunk-B6E6DGT4.js";import"./chunk-VJ63TQUE.js";import"./chunk-KGLKSTG2.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
