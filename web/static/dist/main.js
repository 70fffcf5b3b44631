import"./chunk-XOJBXX4L.js";
