import{a as r}from"./chunk-HDMU67QI.js";for(let t of document.querySelectorAll(".tex"))try{r.render(t.textContent,t,{throwOnError:!0})}catch{}
