import{a as o}from"./chunk-E62HVFC2.js";import"./chunk-DITT5VOC.js";export{o as useTable};
