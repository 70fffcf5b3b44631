import{b as o}from"./chunk-UIVWJZCB.js";import"./chunk-FVKHW7VX.js";import"./chunk-NIXN4EZ5.js";export{o as seriesOf};
