import"./chunk-C3BCU7LE.js";
