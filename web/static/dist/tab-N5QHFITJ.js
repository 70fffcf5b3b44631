import{b as o}from"./chunk-7ORMFWIA.js";import"./chunk-E246J4DE.js";import"./chunk-DMGCKV7Z.js";export{o as seriesOf};
