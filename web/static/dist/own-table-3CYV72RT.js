import{a as o}from"./chunk-CMIL4ICT.js";import"./chunk-QUR25NDS.js";import"./chunk-73LSMLS4.js";export{o as useTable};
