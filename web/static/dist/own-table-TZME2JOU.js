import{a as o}from"./chunk-EOKNWVM5.js";import"./chunk-XOJBXX4L.js";export{o as useTable};
