import{a as o,b as r}from"./chunk-F7UWWOHX.js";import"./chunk-4ET7O65E.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
