import"./chunk-EB2CDWYR.js";
