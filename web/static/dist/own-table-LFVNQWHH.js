function t(e){}export{t as useTable};
