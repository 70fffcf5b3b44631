import{a as o}from"./chunk-RAAAJK2Z.js";import"./chunk-R3XSCKNL.js";import"./chunk-H2J44OOG.js";export{o as useTable};
