import"./chunk-DITT5VOC.js";
