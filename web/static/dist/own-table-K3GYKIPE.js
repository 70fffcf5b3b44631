import{a as o}from"./chunk-BSCMNPAA.js";import"./chunk-Q4YYXKJG.js";export{o as useTable};
