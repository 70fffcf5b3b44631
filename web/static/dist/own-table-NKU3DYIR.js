import{a as o}from"./chunk-OYINGZSW.js";import"./chunk-RQFBPOUG.js";export{o as useTable};
