import{b as o}from"./chunk-G6USYUFJ.js";import"./chunk-WRU7K4P6.js";import"./chunk-XEOD35SM.js";export{o as seriesOf};
