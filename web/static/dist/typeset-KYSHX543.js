import{a as o,b as r}from"./chunk-VJ63TQUE.js";import"./chunk-KGLKSTG2.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
