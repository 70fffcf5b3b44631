import{b as o}from"./chunk-YNIFBIDS.js";import"./chunk-B3O63JOT.js";import"./chunk-POQGCLF4.js";export{o as seriesOf};
