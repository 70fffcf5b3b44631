import"./chunk-NIXN4EZ5.js";
