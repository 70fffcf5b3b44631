import{a as o,b as r}from"./chunk-BIDV5P2T.js";import"./chunk-F2JPOZ27.js";import"./chunk-PRT6SNIW.js";export{o as pack,r as unpack};
