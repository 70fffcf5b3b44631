import{a}from"./chunk-AQ66YCUP.js";import"./chunk-F6QEAQ5S.js";export{a as typeset};
