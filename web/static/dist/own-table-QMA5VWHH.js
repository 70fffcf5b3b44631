import{a as o}from"./chunk-DQEFMOVF.js";import"./chunk-5V6V5E47.js";export{o as useTable};
