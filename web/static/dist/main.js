import"./chunk-B3DSQLXP.js";
