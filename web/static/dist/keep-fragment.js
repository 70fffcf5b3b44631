var e=document.querySelector("#offer");e&&(e.hash=location.hash);
