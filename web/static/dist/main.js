import"./chunk-2SCR6IW7.js";
