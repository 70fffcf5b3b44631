import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-Y7B3DOKU.js";export{o as inflate};
