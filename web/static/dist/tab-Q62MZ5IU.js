import{b as o}from"./chunk-CBVBC53L.js";import"./chunk-H6P3Y63T.js";import"./chunk-Q7MQJM3X.js";export{o as seriesOf};
