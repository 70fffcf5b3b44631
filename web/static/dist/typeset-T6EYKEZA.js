import{a as o}from"./chunk-SU3HMROJ.js";import"./chunk-JH2XKDHY.js";export{o as typeset};
