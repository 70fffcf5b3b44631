import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-5V6V5E47.js";export{o as inflate};
