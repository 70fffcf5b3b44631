import{b as o}from"./chunk-4LRBHRT5.js";import"./chunk-MSW7IZDS.js";import"./chunk-IDSMH2FT.js";export{o as seriesOf};
