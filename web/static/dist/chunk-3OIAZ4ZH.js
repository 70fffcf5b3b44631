import{j as r,m as o}from"./chunk-JC4DQ7MG.js";function p(){return o.scene?.surface.network}function s(t,n={}){return r(`network.ui.${t}`,n)}export{p as a,s as b};
