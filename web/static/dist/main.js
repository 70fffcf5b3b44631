import"./chunk-SQDNANEC.js";
