// Asking whether the site can be reached. Only a request can tell: `navigator.onLine` is a guess.

const GIVE_UP_AFTER = 10000;

/** Gives the site's own reply, or nothing. A filter's or a proxy's page is as good as no signal. */
export async function reach(address, options) {
  const request = new AbortController();
  setTimeout(() => request.abort(), GIVE_UP_AFTER);
  const asked = { headers: { "Make10-Script": "yes" }, cache: "no-store", signal: request.signal, ...options };
  const response = await fetch(address, asked).catch(() => null);
  return response?.headers.has("Make10-Site") ? response : null;
}
