import"./chunk-CT3AH4ZZ.js";
