import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-Q7MQJM3X.js";export{o as inflate};
