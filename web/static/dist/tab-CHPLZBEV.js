import{b as o}from"./chunk-RAUD7XZ3.js";import"./chunk-NQVT7B4P.js";import"./chunk-ARKAR7XK.js";export{o as seriesOf};
