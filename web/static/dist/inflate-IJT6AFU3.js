import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-4ET7O65E.js";export{o as inflate};
