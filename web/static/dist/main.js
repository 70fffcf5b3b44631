import"./chunk-Q3L5BT3J.js";
