import{a as o}from"./chunk-6P576D2F.js";import"./chunk-5STKOC7B.js";export{o as useTable};
