import"./chunk-EVOYEOT7.js";
