import"./chunk-CMOUKZYO.js";
