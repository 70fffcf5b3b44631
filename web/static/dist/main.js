import"./chunk-RQFBPOUG.js";
