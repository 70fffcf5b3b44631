import"./chunk-GCOLDM3W.js";
