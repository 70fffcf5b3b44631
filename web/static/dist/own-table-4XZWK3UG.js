import{a as o}from"./chunk-XDK6J3XS.js";import"./chunk-ZOCJXBYQ.js";export{o as useTable};
