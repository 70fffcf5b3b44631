import"./chunk-SM3JRRFB.js";
