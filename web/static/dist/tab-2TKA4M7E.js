import{b as o}from"./chunk-2L3EDTBK.js";import"./chunk-4DEUDUTK.js";import"./chunk-ZOCJXBYQ.js";export{o as seriesOf};
