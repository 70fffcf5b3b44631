import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-PRT6SNIW.js";export{o as inflate};
