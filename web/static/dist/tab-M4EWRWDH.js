import{b as o}from"./chunk-YSIL4ANF.js";import"./chunk-AGUOEZDJ.js";import"./chunk-FRTSZ5LW.js";export{o as seriesOf};
