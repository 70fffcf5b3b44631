import{a as o,b as r}from"./chunk-XZHXYOIH.js";import"./chunk-F2JPOZ27.js";import"./chunk-Y7B3DOKU.js";export{o as pack,r as unpack};
