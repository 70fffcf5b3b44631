import{b as o}from"./chunk-VJABOZNU.js";import"./chunk-27VT4HPG.js";import"./chunk-X2UGNSML.js";export{o as seriesOf};
