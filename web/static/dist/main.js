import"./chunk-H2J44OOG.js";
