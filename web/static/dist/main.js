import"./chunk-LAR5BZCJ.js";
