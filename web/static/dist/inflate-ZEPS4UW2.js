import{b as o}from"./chunk-F2JPOZ27.js";import"./chunk-2YVZ7RUI.js";export{o as inflate};
