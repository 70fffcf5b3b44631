import"./chunk-5MHXSMCW.js";
