import"./chunk-AWARW32A.js";
