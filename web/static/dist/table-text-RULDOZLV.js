import{a as o,b as r}from"./chunk-2PPNOWEC.js";import"./chunk-F2JPOZ27.js";import"./chunk-AMK3XAG5.js";export{o as pack,r as unpack};
