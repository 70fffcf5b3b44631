import{b as o}from"./chunk-SWQURRLH.js";import"./chunk-I6PM2AX3.js";import"./chunk-5V6V5E47.js";export{o as seriesOf};
