// How the worker fetches Python. Pyodide reports no progress, and waits for ever if a file fails it.

const SHELF = `overfitting-lab:${new URL(".", location.href).pathname}`;

/**
 * Have every fetch in this worker counted, watched, and kept for the site's other pages. The browser's own cache
 * may refuse files of this size. Each file is named for its content, so a kept one is never out of date.
 * @param {number} size of all the files @param {(percent: number) => void} onProgress
 * @param {(error: unknown) => void} onFailure
 * @returns {Promise<() => Promise<unknown>>} to call once all has arrived, to drop the files of earlier editions
 */
export async function watchFetches(size, onProgress, onFailure) {
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  const shelf = await globalThis.caches?.open(SHELF).catch(() => undefined); // there is none without https
  /** @type {Map<string, Promise<void> | undefined>} */
  const keeping = new Map();
  let [arrived, percent] = [0, 0];

  /** @param {ReadableStream<Uint8Array>} body */
  const count = async (body) => {
    const reader = body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      arrived += part.value.length;
      const now = Math.min(100, Math.floor((100 * arrived) / size));
      if (now > percent) onProgress(now);
      percent = now;
    }
  };
  /** The page then ends this worker. @param {unknown} error @returns {Promise<never>} */
  const giveUp = (error) => new Promise(() => onFailure(error));

  globalThis.fetch = async (address) => {
    const kept = await shelf?.match(address).catch(() => undefined);
    const response = kept ?? (await plainFetch(address).catch(giveUp));
    if (!response.ok) await giveUp(`${response.url.split("/").pop()}: error ${response.status}`);
    keeping.set(String(address), kept ? undefined : shelf?.put(address, response.clone()).catch(() => {}));
    count(/** @type {ReadableStream} */ (response.clone().body)).catch(giveUp);
    return response;
  };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const [response, headers] = [await source, { "Content-Type": "application/wasm" }];
    const typed = response.headers.get("Content-Type") === headers["Content-Type"]; // not every host knows the type
    return instantiate(typed ? response : new Response(response.body, { headers }), imports).catch(giveUp);
  };

  return async () => {
    const stale = (await shelf?.keys())?.filter(({ url }) => !keeping.has(url)) ?? [];
    return Promise.all([...keeping.values(), ...stale.map((request) => shelf?.delete(request))]);
  };
}

/** After a failure, since what was kept may be its cause. */
export async function forgetKeptFiles() {
  await globalThis.caches?.delete(SHELF).catch(() => {});
}
