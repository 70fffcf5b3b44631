import{a as o,b as r}from"./chunk-B47GUYWS.js";import"./chunk-F2JPOZ27.js";import"./chunk-4ET7O65E.js";export{o as pack,r as unpack};
