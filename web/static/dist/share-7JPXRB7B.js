function o(){}export{o as openShare};
