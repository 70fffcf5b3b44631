import"./chunk-OYGWASEQ.js";
