import"./chunk-YJQE27PO.js";
