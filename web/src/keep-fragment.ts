// The page for a bad link offers the scene without the bad value. Its table is in the fragment, which only the browser has.
const offer = document.querySelector<HTMLAnchorElement>("#offer");
if (offer) offer.hash = location.hash;
