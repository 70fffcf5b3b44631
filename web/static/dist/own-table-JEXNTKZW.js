import{a as o}from"./chunk-2KNFFYFS.js";import"./chunk-JX2EDMUK.js";export{o as useTable};
