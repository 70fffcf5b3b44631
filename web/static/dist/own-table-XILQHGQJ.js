import{a as o}from"./chunk-HYJ42G4Q.js";import"./chunk-Q3L5BT3J.js";export{o as useTable};
