import{a as o,b as r}from"./chunk-JUBCO2FE.js";import"./chunk-5V6V5E47.js";export{o as ready,r as typeset};
