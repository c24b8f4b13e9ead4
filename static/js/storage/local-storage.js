// localStorage for browser/storage.py. A long text is slow to hand to Python, so Python keeps
// what it has read, and this says which of those texts another tab has since changed.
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
  /** Those of `keys` that have changed. All others are forgotten. */
  changed(keys) {
    seen = new Map(keys.split("\0").map((key) => [key, seen.get(key)]));
    return [...seen.keys()].filter((key) => seen.get(key) !== localStorage.getItem(key)).join("\0");
  },
};
