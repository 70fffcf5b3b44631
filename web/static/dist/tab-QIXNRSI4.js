import{b as o}from"./chunk-YS2FKENE.js";import"./chunk-YWNG3ZUV.js";import"./chunk-XOJBXX4L.js";export{o as seriesOf};
