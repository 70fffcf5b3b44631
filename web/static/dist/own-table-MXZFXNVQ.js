import{a as o}from"./chunk-C4JCCC2B.js";import"./chunk-SQDNANEC.js";export{o as useTable};
