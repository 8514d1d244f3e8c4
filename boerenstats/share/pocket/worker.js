// Keeps the pad's files on the phone. A new pad has another digest here, and shows at the next start.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = `boerenstats-pocket ${worker.registration.scope} `; // one host may have several pads
const version = `${folder}{{ digest }}`;
const files = ["./", "manifest.json", "icon.png"];

async function install() {
  const cache = await caches.open(version);
  await cache.addAll(files.map((file) => new Request(file, { cache: "reload" })));
  await worker.skipWaiting();
}

async function clear() {
  for (const name of await caches.keys()) if (name.startsWith(folder) && name !== version) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(address, { cacheName: version })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(clear()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
