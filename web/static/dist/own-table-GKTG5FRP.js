import{a as o}from"./chunk-7NP5DBWN.js";import"./chunk-XEOD35SM.js";export{o as useTable};
