import{a as o,b as r}from"./chunk-WW7FIHOW.js";import"./chunk-Q3L5BT3J.js";export{o as ready,r as typeset};
