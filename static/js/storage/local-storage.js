// localStorage for browser/storage.py. Passing a long text to Python is slow, so Python caches what it has read, and
// `changed` tells it which of those texts another tab has since written.
let seen = new Map();

export const storage = {
  get(key) {
    seen.set(key, localStorage.getItem(key));
    return seen.get(key);
  },
  set(key, text) {
    localStorage.setItem(key, text);
    seen.set(key, text);
  },
  remove(key) {
    localStorage.removeItem(key);
    seen.set(key, null);
  },
  // Lists of keys are joined, since one string crosses much faster than hundreds do.
  keys: (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).join("\0"),
  size: () => Object.entries(localStorage).reduce((sum, [key, text]) => sum + key.length + text.length, 0),
  /** Returns those of `keys` whose text has changed since Python last saw it, and stops tracking all other keys. */
  changed(keys) {
    seen = new Map(keys.split("\0").map((key) => [key, seen.get(key)]));
    return [...seen.keys()].filter((key) => seen.get(key) !== localStorage.getItem(key)).join("\0");
  },
};
