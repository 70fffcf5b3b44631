import{a as o,b as r}from"./chunk-VDX4QMVW.js";import"./chunk-MVYOA46W.js";import"./chunk-2YVZ7RUI.js";import"./chunk-HDMU67QI.js";export{r as RuleEditor,o as textsIn};
