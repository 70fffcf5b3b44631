import{b as o}from"./chunk-6J34GMNT.js";import"./chunk-5U3GJTXU.js";import"./chunk-PRT6SNIW.js";export{o as seriesOf};
