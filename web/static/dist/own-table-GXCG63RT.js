import{a as o}from"./chunk-IUINML3W.js";import"./chunk-OITMID4M.js";import"./chunk-EVOYEOT7.js";export{o as useTable};
