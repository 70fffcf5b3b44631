import{a as o,b as r}from"./chunk-7HJOQS73.js";import"./chunk-F2JPOZ27.js";import"./chunk-X2UGNSML.js";export{o as pack,r as unpack};
