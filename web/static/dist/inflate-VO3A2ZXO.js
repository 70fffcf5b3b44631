import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-NIXN4EZ5.js";export{o as inflate};
