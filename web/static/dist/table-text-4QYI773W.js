import{a as o,b as r}from"./chunk-D3W5DW45.js";import"./chunk-F2JPOZ27.js";import"./chunk-2YVZ7RUI.js";export{o as pack,r as unpack};
