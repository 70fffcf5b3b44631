import{a as o}from"./chunk-OUPNYD4Q.js";import"./chunk-JC4DQ7MG.js";export{o as useTable};
