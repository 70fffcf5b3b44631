import{a as o}from"./chunk-RAF5LY7Q.js";import"./chunk-H2J44OOG.js";export{o as typeset};
