import{a as o}from"./chunk-LUVIPDUU.js";import"./chunk-GS55WOS3.js";export{o as typeset};
