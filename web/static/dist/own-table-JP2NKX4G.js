import{a as o}from"./chunk-S4XBYTSZ.js";import"./chunk-AMK3XAG5.js";export{o as useTable};
