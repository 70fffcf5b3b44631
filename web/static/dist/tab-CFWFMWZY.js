import{b as o}from"./chunk-JMSD7BRZ.js";import"./chunk-UVGIQEVX.js";import"./chunk-2YVZ7RUI.js";export{o as seriesOf};
