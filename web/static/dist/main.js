import"./chunk-VNTWNJYJ.js";
