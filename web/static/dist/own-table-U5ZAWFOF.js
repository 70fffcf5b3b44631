import{a as o}from"./chunk-22V3AIN6.js";import"./chunk-U4Q5RX35.js";import"./chunk-EB2CDWYR.js";export{o as useTable};
