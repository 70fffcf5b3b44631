import{a as o}from"./chunk-5IAGXTAZ.js";import"./chunk-IDSMH2FT.js";export{o as useTable};
