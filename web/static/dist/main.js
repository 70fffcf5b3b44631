import"./chunk-NFW2I52M.js";
