import{a as o,b as r}from"./chunk-6BDVIYPV.js";import"./chunk-5MHXSMCW.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
