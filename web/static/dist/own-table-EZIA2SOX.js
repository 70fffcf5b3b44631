import{a as o}from"./chunk-CZBBHQ6X.js";import"./chunk-LSQRBNRI.js";export{o as useTable};
