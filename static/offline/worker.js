// The service worker. The server puts RELEASE above this: a name, the addresses to keep, and the
// games' prefixes.

const LATE = Symbol();
/** A page that was slow, which the kept page is standing in for. */
let late = null;
let pagesOnTheirWay = 0;
// How long a page may take before the kept one shows. It is short while another is still overdue.
const patience = () => (late && !late.isOver ? 700 : 4000);

const isOwn = (response) => response.headers.has("Make10-Site");

/** A school's filter can answer in the site's place. Then this fails, and is tried on a later visit. */
async function keep(address) {
  const response = await fetch(address, { headers: { "Make10-Script": "yes" } });
  if (!response.ok || response.redirected || !isOwn(response)) throw new Error(`${address} didn’t come`);
  await (await caches.open(RELEASE.name)).put(address, response);
}

self.addEventListener("install", (event) => {
  event.waitUntil(Promise.all(RELEASE.kept.map(keep)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => {
  const tidy = async () => {
    for (const name of await caches.keys()) if (name !== RELEASE.name) await caches.delete(name);
    await self.clients.claim();
  };
  event.waitUntil(tidy());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const isPage = request.mode === "navigate" && !/\/offline$|\.(csv|json|png|svg)$/.test(path);
  if (isPage) {
    pagesOnTheirWay += 1;
    event.respondWith(page(event, path).finally(() => setTimeout(() => (pagesOnTheirWay -= 1), 500)));
  } else if (request.method === "GET" && RELEASE.kept.includes(path)) {
    event.respondWith(kept(path).then((response) => response ?? fetch(request)));
  }
});

const kept = (path) => caches.match(path, { cacheName: RELEASE.name, ignoreVary: true });

/** The real page if it comes in time. A proxy's or a filter's page means that the site is out of reach too. */
async function page(event, path) {
  const { request } = event;
  if (late?.isWanted && late.url === withoutHash(request.url)) {
    const { arriving } = late;
    late = null;
    return arriving;
  }
  const fetching = fetch(request);
  const arriving = fetching.then((response) => (isOwn(response) || response.type === "opaqueredirect" ? response : null), () => null);
  const timeUp = new Promise((resolve) => request.method === "GET" && setTimeout(resolve, patience(), LATE));
  const first = await Promise.race([arriving, timeUp]);
  late = first === LATE ? { url: withoutHash(request.url), arriving } : null;
  if (first instanceof Response) {
    event.waitUntil(refreshDays().catch(() => {}));
    return first;
  }
  // Standing in for a post would have the browser send it again at the next reload.
  // Back to a post's page fails on any line, as the browser looks only in its cache.
  const unsent = request.cache === "only-if-cached" ? "" : "#unsent";
  if (request.method !== "GET") return Response.redirect(withoutHash(request.url) + unsent, 303);
  if (late) event.waitUntil(watch(late));
  const root = RELEASE.prefixes.find((prefix) => prefix && `${path}/`.startsWith(`${prefix}/`)) ?? "";
  const name = path.startsWith(`${root}/instructions`) ? "instructions" : "offline";
  return (await kept(`${root}/${name}`)) ?? fetching;
}

/** The days ahead run out, so fetch them again every few hours. */
async function refreshDays() {
  for (const address of RELEASE.kept.filter((each) => each.endsWith("/days.json"))) {
    const age = Date.now() - Date.parse((await kept(address)).headers.get("Date"));
    if (!(age < 6 * 3600 * 1000)) await keep(address);
  }
}

const withoutHash = (url) => url.split("#")[0];
const watch = (page) => page.arriving.then(() => (page.isOver = true));

// The kept page asks what became of the real one, and hears "slow", and then "came" or "failed".
// It answers "show" just before it reloads. It also asks if it may reload, which would cancel a page on its way.
self.addEventListener("message", (event) => {
  const [port] = event.ports;
  if (event.data === "may reload") return port.postMessage(!pagesOnTheirWay);
  const page = late?.url === withoutHash(event.data) ? late : null;
  if (!page) return port.postMessage("failed");
  port.postMessage("slow");
  port.onmessage = () => {
    page.isWanted = true;
    port.postMessage("ready");
  };
  event.waitUntil(page.arriving.then((response) => port.postMessage(response ? "came" : "failed")));
});
