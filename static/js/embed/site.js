// Finds the site that embed.js came from, and imports further modules from it on first use.
// The build defines MODULES ({name: address}).

// A module has no currentScript, and a classic script has no import.meta. A stack trace names the file in both cases.
export const source = new URL(document.currentScript?.src || new Error().stack.match(/https?:\S+?(?=:\d+:\d+)/)[0]);
export const site = new URL(".", source).href;
// In `embed.js?dice=#content`, the browser takes the selector for the address's fragment.
export const settings = new URLSearchParams(source.search + source.hash);

/** An author adds this fragment to a page's address to have every widget, roll and table on it checked. */
export const isChecking = () => location.hash === "#wherewithal-check";

const retries = {};

export function importOurs(name) {
  const address = site + MODULES[name] + (retries[name] ?? "");
  return import(address).catch(() => {
    // Browsers remember a failed import, and may have cached a bad file, so a retry needs a new address.
    retries[name] = `?${Date.now()}`;
    throw new Error(`${site} is unreachable, or does not send Access-Control-Allow-Origin.`);
  });
}

/** Whether the site has been updated, so that the files that this script names may be gone. */
export async function isOutdated() {
  // This also puts the new script in the cache, for the reload that is then advised.
  const latest = await fetch(source, { cache: "reload" }).then((response) => response.text()).catch(() => "");
  return latest.includes("assets/python-") && !Object.values(MODULES).every((address) => latest.includes(address));
}
