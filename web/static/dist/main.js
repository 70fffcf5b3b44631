import"./chunk-5V6V5E47.js";
