import"./chunk-2SCR6IW7.js";import{b as o}from"./chunk-F2JPOZ27.js";export{o as inflate};
