import{a,b}from"./chunk-UBV5FNM6.js";import"./chunk-4HN72JWH.js";import"./chunk-KROWCA5C.js";export{a as pack,b as unpack};
