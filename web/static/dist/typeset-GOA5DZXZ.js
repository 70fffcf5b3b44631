import{a as o,b as r}from"./chunk-7I2N6CPL.js";import"./chunk-ZOCJXBYQ.js";export{o as ready,r as typeset};
