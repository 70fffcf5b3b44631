import{a as o,b as r}from"./chunk-MVYOA46W.js";import"./chunk-2YVZ7RUI.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
