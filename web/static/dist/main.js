import"./chunk-VK3WQQUK.js";
