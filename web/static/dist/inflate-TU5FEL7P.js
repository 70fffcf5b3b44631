import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-POQGCLF4.js";export{o as inflate};
