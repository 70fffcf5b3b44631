import{a as o}from"./chunk-5MSP5QMZ.js";import"./chunk-YJQE27PO.js";export{o as typeset};
