import{a as o}from"./chunk-BGTHRC65.js";import"./chunk-4XFFWU66.js";export{o as useTable};
