import{a as o}from"./chunk-4O6QXI6U.js";import"./chunk-EVOYEOT7.js";export{o as typeset};
