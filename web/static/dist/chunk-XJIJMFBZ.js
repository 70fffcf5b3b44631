import{c as r,q as o}from"./chunk-AMK3XAG5.js";function p(){return o.scene?.surface.network}function s(t,n={}){return r(`network.ui.${t}`,n)}export{p as a,s as b};
