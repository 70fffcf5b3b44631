import"./chunk-ZOCJXBYQ.js";
