import"./chunk-JC4DQ7MG.js";
