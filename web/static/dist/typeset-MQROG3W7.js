import{a as o,b as r}from"./chunk-G57D6UV3.js";import"./chunk-VK3WQQUK.js";export{o as ready,r as typeset};
