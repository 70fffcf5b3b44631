import"./chunk-MOHALAHR.js";
