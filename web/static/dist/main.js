import"./chunk-DMGCKV7Z.js";
