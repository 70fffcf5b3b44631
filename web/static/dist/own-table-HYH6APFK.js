import{a as o}from"./chunk-6GAUQ732.js";import"./chunk-T53W2T5B.js";import"./chunk-B3DSQLXP.js";export{o as useTable};
