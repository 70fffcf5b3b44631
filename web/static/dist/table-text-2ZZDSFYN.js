import{a as o,b as r}from"./chunk-56P2WXJK.js";import"./chunk-WVMCW45F.js";export{o as pack,r as unpack};
