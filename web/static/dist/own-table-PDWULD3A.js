import{a as o}from"./chunk-DD7QLHT2.js";import"./chunk-VXOCXT3Z.js";import"./chunk-JH2XKDHY.js";export{o as useTable};
