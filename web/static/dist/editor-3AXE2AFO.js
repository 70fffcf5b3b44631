import{a as o,b as r}from"./chunk-WLEKRRIP.js";import"./chunk-74ZQHPCQ.js";import"./chunk-4IYWOGDH.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
