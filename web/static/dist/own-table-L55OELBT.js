import{a as o}from"./chunk-T5UCSNV5.js";import"./chunk-LAR5BZCJ.js";export{o as useTable};
