import{b as o}from"./chunk-ERIQFXJC.js";import"./chunk-UZFULYHX.js";import"./chunk-4ET7O65E.js";export{o as seriesOf};
