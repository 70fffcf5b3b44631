import{a as o}from"./chunk-Q7C3RVK3.js";import"./chunk-Q7MQJM3X.js";export{o as useTable};
