import{a as o}from"./chunk-PS65XPRX.js";import"./chunk-LUXEO7BW.js";import"./chunk-C3BCU7LE.js";export{o as useTable};
