import{a as o,b as r}from"./chunk-KYDMJDV2.js";import"./chunk-H2J44OOG.js";export{o as pack,r as unpack};
