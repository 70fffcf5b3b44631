import"./chunk-POQGCLF4.js";
