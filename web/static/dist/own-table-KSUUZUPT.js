import{a}from"./chunk-EGYVRIJQ.js";import"./chunk-OHW6L4B4.js";import"./chunk-S5TDDCOF.js";import"./chunk-364ISE7Q.js";import"./chunk-54E44NAO.js";import"./chunk-KROWCA5C.js";export{a as useTable};
