import{a as o}from"./chunk-6BZD47AK.js";import"./chunk-SM3JRRFB.js";export{o as useTable};
