import{a as o}from"./chunk-SFQTQTAP.js";import"./chunk-CMOUKZYO.js";export{o as useTable};
