function e(o){}export{e as openCode};
