import{a as o}from"./chunk-3MQ64JC6.js";import"./chunk-C3BCU7LE.js";export{o as typeset};
