import"./chunk-JC4DQ7MG.js";import{a as o}from"./chunk-3S7AVCUC.js";import"./chunk-EDQ4VW4M.js";import"./chunk-F2JPOZ27.js";export{o as lessonAddress};
