import"./chunk-LSQRBNRI.js";
