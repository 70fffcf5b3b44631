import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-XEOD35SM.js";export{o as inflate};
