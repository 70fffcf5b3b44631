import{b as o}from"./chunk-IFHTN5G6.js";import"./chunk-26GIUSJ6.js";import"./chunk-AMK3XAG5.js";export{o as seriesOf};
