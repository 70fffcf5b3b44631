import"./chunk-Y7B3DOKU.js";
