import{a as o}from"./chunk-KCYMKZJG.js";import"./chunk-HH4W7CMS.js";export{o as useTable};
