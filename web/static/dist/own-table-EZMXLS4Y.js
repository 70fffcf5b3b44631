import{a as o}from"./chunk-655FHOGP.js";import"./chunk-DMGCKV7Z.js";export{o as useTable};
