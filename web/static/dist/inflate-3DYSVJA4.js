import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-X2UGNSML.js";export{o as inflate};
