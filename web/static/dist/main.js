import"./chunk-ARKAR7XK.js";
