import{a as o}from"./chunk-O6RDSTJU.js";import"./chunk-VK3WQQUK.js";export{o as useTable};
