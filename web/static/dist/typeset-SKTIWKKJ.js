import{a as o,b as r}from"./chunk-JLB45RTP.js";import"./chunk-RQFBPOUG.js";export{o as ready,r as typeset};
