import{b as o}from"./chunk-AZP73RMY.js";import"./chunk-ATUJA4YZ.js";import"./chunk-KGLKSTG2.js";export{o as seriesOf};
