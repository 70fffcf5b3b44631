import{b as o}from"./chunk-DHAYEGLA.js";import"./chunk-ARPHVPQC.js";import"./chunk-5MHXSMCW.js";export{o as seriesOf};
