import"./chunk-73LSMLS4.js";
