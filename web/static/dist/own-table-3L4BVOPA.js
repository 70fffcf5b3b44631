import{a as o}from"./chunk-FTBX3WR5.js";import"./chunk-VNTWNJYJ.js";export{o as useTable};
