import{a as o}from"./chunk-H3FWMRWU.js";import"./chunk-NFW2I52M.js";export{o as useTable};
