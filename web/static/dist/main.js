import"./chunk-4IYWOGDH.js";
