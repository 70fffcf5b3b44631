import"./chunk-VY27QHD5.js";
