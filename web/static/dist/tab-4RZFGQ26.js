import{b as o}from"./chunk-STVNJHS6.js";import"./chunk-TTWBR6X7.js";import"./chunk-JC4DQ7MG.js";export{o as seriesOf};
