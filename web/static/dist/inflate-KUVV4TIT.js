import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-ZOCJXBYQ.js";export{o as inflate};
