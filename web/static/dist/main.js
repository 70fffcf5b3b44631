import"./chunk-JH2XKDHY.js";
