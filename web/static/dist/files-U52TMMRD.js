function e(){}function i(o){}export{e as chooseFile,i as openFile};
