import{a}from"./chunk-KB36NWXK.js";import"./chunk-F6QEAQ5S.js";export{a as typeset};
