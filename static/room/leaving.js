// Whoever has the lobby open is started in a new race. So say when a link takes them out of it.

import { onClick } from "../site/page.js";

onClick("a[href]:not([target], [href^='#'])", (link) => {
  const address = document.querySelector("[data-leaving]")?.dataset.leaving;
  const room = address?.replace(/^\/24|\/news$/g, "");
  if (address && !link.pathname.includes(room)) navigator.sendBeacon(address);
});
