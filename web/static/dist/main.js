import"./chunk-WVMCW45F.js";
