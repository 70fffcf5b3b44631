function e(){}export{e as present};
