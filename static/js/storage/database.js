// IndexedDB for browser/database.py. Arguments and answers are JSON, since one string crosses to
// Python much faster than many do.
import { createStore, delMany, promisifyRequest, setMany } from "idb-keyval";

// It opens the database on its first use.
const store = createStore("wherewithal", "texts");
const startingWith = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

const operations = {
  keys: (prefix) => store("readonly", (texts) => promisifyRequest(texts.getAllKeys(startingWith(prefix)))),
  read: (prefix) =>
    store("readonly", async (texts) => {
      const range = startingWith(prefix);
      const [keys, values] = await Promise.all([texts.getAllKeys(range), texts.getAll(range)].map(promisifyRequest));
      return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    }),
  write: (texts) => setMany(Object.entries(texts), store).then(() => true),
  remove: (keys) => delMany(keys, store).then(() => true),
};

/** Resolves to the answer, or to "null" if the database is denied, full or broken. */
export async function database(operation, argument) {
  try {
    return JSON.stringify(await operations[operation](JSON.parse(argument)));
  } catch {
    return "null";
  }
}
