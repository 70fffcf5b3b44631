import{a as o}from"./chunk-46O5VG5B.js";import"./chunk-VY27QHD5.js";export{o as useTable};
