import{a as o}from"./chunk-E5II2CPJ.js";import"./chunk-ARKAR7XK.js";export{o as useTable};
