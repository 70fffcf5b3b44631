import{a as o}from"./chunk-5EANW3Y5.js";import"./chunk-X2UGNSML.js";export{o as useTable};
