import{a as o,b as r}from"./chunk-3H67E6KD.js";import"./chunk-HH4W7CMS.js";export{o as ready,r as typeset};
