import"./chunk-JX2EDMUK.js";
