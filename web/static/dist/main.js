import"./chunk-Q4YYXKJG.js";
