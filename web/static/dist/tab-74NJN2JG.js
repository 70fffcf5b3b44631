import{b as o}from"./chunk-EHVZ3VUL.js";import"./chunk-TKOJQZQV.js";import"./chunk-Y7B3DOKU.js";export{o as seriesOf};
