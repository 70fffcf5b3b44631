import{a as o}from"./chunk-N7XEXDDS.js";import"./chunk-2SCR6IW7.js";export{o as useTable};
