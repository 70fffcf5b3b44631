import"./chunk-IDSMH2FT.js";
