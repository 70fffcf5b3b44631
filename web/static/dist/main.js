import"./chunk-X2UGNSML.js";
