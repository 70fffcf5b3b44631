import{a as o,b as r}from"./chunk-JOLQDUR5.js";import"./chunk-YWPO46ZE.js";import"./chunk-IDSMH2FT.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
