import{a as o}from"./chunk-2G5KT7AG.js";import"./chunk-AWARW32A.js";export{o as useTable};
