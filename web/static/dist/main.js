import"./chunk-FRTSZ5LW.js";
