import{a as o}from"./chunk-2IKGUEZT.js";import"./chunk-TMNOF2NQ.js";import"./chunk-YJQE27PO.js";export{o as useTable};
