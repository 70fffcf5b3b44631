import{a as o,b as r}from"./chunk-FXG4LJK3.js";import"./chunk-Q7MQJM3X.js";export{o as ready,r as typeset};
