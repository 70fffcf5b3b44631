import{a as o}from"./chunk-K7NOGZ34.js";import"./chunk-MOHALAHR.js";export{o as useTable};
