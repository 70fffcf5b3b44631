import"./chunk-2YVZ7RUI.js";
