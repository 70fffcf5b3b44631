import{a as o,b as r}from"./chunk-YAF3NTTY.js";import"./chunk-F2JPOZ27.js";import"./chunk-POQGCLF4.js";export{o as pack,r as unpack};
