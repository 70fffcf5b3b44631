import"./chunk-JC4DQ7MG.js";import{b as o}from"./chunk-F2JPOZ27.js";export{o as inflate};
