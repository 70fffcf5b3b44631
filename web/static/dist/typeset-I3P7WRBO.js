import{a as o}from"./chunk-TRHK6APZ.js";import"./chunk-B3DSQLXP.js";export{o as typeset};
