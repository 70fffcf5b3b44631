import"./chunk-HH4W7CMS.js";
