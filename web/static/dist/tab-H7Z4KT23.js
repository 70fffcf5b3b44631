import{b as o}from"./chunk-XCVX6GM3.js";import"./chunk-MR5U7U4M.js";import"./chunk-4IYWOGDH.js";export{o as seriesOf};
