import{a as o}from"./chunk-SZBKDO2U.js";import"./chunk-4ET7O65E.js";export{o as useTable};
