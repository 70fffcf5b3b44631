import{a as o}from"./chunk-AS6AXAHH.js";import"./chunk-EB2CDWYR.js";export{o as typeset};
