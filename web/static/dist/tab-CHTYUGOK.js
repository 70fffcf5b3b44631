import{b as o}from"./chunk-LCOIO3A7.js";import"./chunk-JGNN6Q2R.js";import"./chunk-2SCR6IW7.js";export{o as seriesOf};
