import"./chunk-5STKOC7B.js";
