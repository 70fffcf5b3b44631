import{a as o}from"./chunk-4OD267HP.js";import"./chunk-KGLKSTG2.js";export{o as useTable};
