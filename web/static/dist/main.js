import"./chunk-DIKG4DUY.js";
