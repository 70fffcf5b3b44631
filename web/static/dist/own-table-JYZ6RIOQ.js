import{a as o}from"./chunk-O4WM373O.js";import"./chunk-4IYWOGDH.js";export{o as useTable};
