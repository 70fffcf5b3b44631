import{a as o}from"./chunk-S45UZPDI.js";import"./chunk-73LSMLS4.js";export{o as typeset};
