import"./chunk-GS55WOS3.js";
