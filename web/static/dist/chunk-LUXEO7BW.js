import{d as o}from"./chunk-C3BCU7LE.js";function t(e){return o(`[name="tab"][value="${e}"]`).matches(":focus, :hover")}function r(){o(".tabs").scrollIntoView({block:"nearest"})}export{t as a,r as b};
