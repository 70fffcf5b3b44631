import{a as o}from"./chunk-EZZ5KQWZ.js";import"./chunk-5MHXSMCW.js";export{o as useTable};
