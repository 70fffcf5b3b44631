import{a as o,b as r}from"./chunk-I4TWZAZL.js";import"./chunk-B3DSQLXP.js";export{o as pack,r as unpack};
