import"./chunk-4ET7O65E.js";
