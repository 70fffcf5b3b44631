import"./chunk-BYOYABWB.js";
