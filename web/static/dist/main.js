import"./chunk-KGLKSTG2.js";
