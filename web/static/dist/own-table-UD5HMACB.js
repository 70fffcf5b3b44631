import{a as o}from"./chunk-DD4RHAZB.js";import"./chunk-NIXN4EZ5.js";export{o as useTable};
