import"./chunk-Q7MQJM3X.js";
