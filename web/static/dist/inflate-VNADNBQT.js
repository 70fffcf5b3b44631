import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-XOJBXX4L.js";export{o as inflate};
