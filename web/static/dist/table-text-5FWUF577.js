import{a as o,b as r}from"./chunk-PXOT3X3D.js";import"./chunk-F2JPOZ27.js";import"./chunk-XOJBXX4L.js";export{o as pack,r as unpack};
