// The games on this phone. IndexedDB, unlike localStorage, can say when a change is on the disk.

/**
 * One game here: its line, the lines that Undo goes back to, and the line that was last sent.
 * @typedef {{key: number, line: string, past: string[], sent: string, changed: number}} Copy
 */

const UNDO_STEPS = 100;

/** @type {(bits: number) => number} */
const random = (bits) => crypto.getRandomValues(new Uint32Array(1))[0] >>> (32 - bits);

/**
 * Read every copy and change any, as one step that no other tab can come between. Gives them as they
 * then are, the latest first. The database is opened each time, as Safari drops a connection in its sleep.
 * @param {(copies: Map<number, Copy>) => void} change
 * @returns {Promise<Copy[]>}
 */
function stored(change = () => {}) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("boerenstats-pocket", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "key" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const step = opening.result.transaction("games", "readwrite", { durability: "strict" });
        const games = step.objectStore("games");
        const reading = games.getAll();
        step.onabort = () => reject(step.error);
        reading.onsuccess = () => {
          const ours = reading.result.filter(({ line }) => line.startsWith(PAD.line.start)); // not a later pad's
          const copies = new Map(ours.map((copy) => [copy.key, copy]));
          change(copies); // if that throws, the step is aborted
          for (const copy of copies.values()) if (!ours.includes(copy)) games.put(copy);
          for (const { key } of ours) if (!copies.has(key)) games.delete(key);
          step.oncomplete = () => resolve([...copies.values()].sort((one, other) => other.changed - one.changed));
        };
      } catch (error) {
        reject(error);
      }
      opening.result.close(); // once the step is done
    };
  });
}

/** @param {Copy[]} copies the others @param {string} line @returns {Copy} */
function newCopy(copies, line) {
  const key = random(24);
  return copies.some((copy) => copy.key === key) ? newCopy(copies, line) : { key, line, past: [], sent: "", changed: Date.now() };
}

/** The line of a game that this copy has changed once more. @param {Copy} copy @param {Game} game */
function nextLine({ key, line }, game) {
  const { version } = gameOf(line);
  const changes = (version.find(({ copy }) => copy === key)?.changes ?? 0) + 1;
  const others = version.filter(({ copy }) => copy !== key);
  return lineOf({ ...game, time: Math.floor(Date.now() / 1000), version: [...others, { copy: key, changes }] });
}

/** @type {(copy: Copy, line: string) => Copy} */
const movedOn = (copy, line) => ({ ...copy, line, past: [...copy.past, copy.line].slice(-UNDO_STEPS), changed: Date.now() });

/**
 * The copy that a line from elsewhere belongs in. Where this phone went on in another way, that is a new one.
 * @param {Copy[]} copies @param {string} line @returns {Copy}
 */
function received(copies, line) {
  const game = gameOf(line);
  const later = copies.find((copy) => knows(gameOf(copy.line), game));
  const earlier = copies.find((copy) => knows(game, gameOf(copy.line)));
  return later ?? { ...(earlier ? movedOn(earlier, line) : newCopy(copies, line)), sent: line };
}
