import{a as o,b as r}from"./chunk-74ZQHPCQ.js";import"./chunk-4IYWOGDH.js";import"./chunk-HDMU67QI.js";export{o as ready,r as typeset};
