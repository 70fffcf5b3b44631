import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-AMK3XAG5.js";export{o as inflate};
