import{a as o}from"./chunk-CITF73S3.js";import"./chunk-POQGCLF4.js";export{o as useTable};
