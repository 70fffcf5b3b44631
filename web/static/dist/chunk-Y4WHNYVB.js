import{j as r,l as o}from"./chunk-DMGCKV7Z.js";function p(){return o.scene?.surface.network}function s(t,n={}){return r(`network.ui.${t}`,n)}export{p as a,s as b};
