import{a as o,b as r}from"./chunk-5WUGJHGS.js";import"./chunk-JH2XKDHY.js";export{o as pack,r as unpack};
