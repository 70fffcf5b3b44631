import{a as o,b as r}from"./chunk-BQ6MSGTP.js";import"./chunk-SQDNANEC.js";export{o as ready,r as typeset};
