import{b as o}from"./chunk-NELY3F62.js";import"./chunk-XEPH76BU.js";import"./chunk-OYGWASEQ.js";export{o as seriesOf};
