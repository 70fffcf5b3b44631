import{a as o,b as r}from"./chunk-T77GL77U.js";import"./chunk-QMO2LTXU.js";import"./chunk-ARKAR7XK.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
