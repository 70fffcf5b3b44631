import"./chunk-PRT6SNIW.js";
