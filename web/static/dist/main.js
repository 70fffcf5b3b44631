import"./chunk-AMK3XAG5.js";
