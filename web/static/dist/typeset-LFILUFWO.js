import{a as o}from"./chunk-HOIOZBPF.js";import"./chunk-WVMCW45F.js";export{o as typeset};
