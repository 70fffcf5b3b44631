import"./chunk-4XFFWU66.js";
