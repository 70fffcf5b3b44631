import"./chunk-XEOD35SM.js";
