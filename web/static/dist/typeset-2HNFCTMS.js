import{a as o}from"./chunk-ZHZRRFPP.js";import"./chunk-BYOYABWB.js";export{o as typeset};
