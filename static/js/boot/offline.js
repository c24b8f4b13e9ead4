// The page's side of working offline. It reports through <html data-offline data-update> and the
// event "wherewithal:offline", and applies a waiting update on the event "wherewithal:update".

const CHECK_EVERY_MS = 60 * 60 * 1000;
const RESUME_EVERY_MS = 1000;
const { dataset } = document.documentElement;

function report(name, value) {
  if (dataset[name] === value) return;
  dataset[name] = value;
  dispatchEvent(new Event("wherewithal:offline"));
}

function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // Reading it throws in a sandboxed frame.
  }
}

/** Chromium delays an update if a request reaches the old worker as it stops. Any navigation resumes it. */
function resumeUpdate() {
  const { href } = document.querySelector('link[rel="icon"]');
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: href });
  frame.onload = () => frame.remove();
  document.body.append(frame);
}

/** Whether the service worker has yet to store the app, and can be expected to. */
export const isFirstVisit = () => serviceWorkers()?.controller === null;

export function setUpOffline() {
  const workers = serviceWorkers();
  let registration;

  function reportStatus() {
    const { active, waiting, installing } = registration;
    if (active && waiting) report("update", "waiting");
    if (active) active.postMessage({ check: dataset.build });
    else report("offline", waiting || installing ? "preparing" : "unavailable");
  }

  function watch(worker) {
    // The registration itself is brought up to date a moment after the worker's event.
    worker?.addEventListener("statechange", () => setTimeout(reportStatus));
  }

  async function register() {
    if (!workers) return;
    try {
      registration = await workers.register("sw.js");
      registration.onupdatefound = () => watch(registration.installing);
      watch(registration.installing ?? registration.waiting);
      reportStatus();
      await registration.update();
    } catch {
      // A version that is already installed goes on working.
      if (!registration?.active) report("offline", "unavailable");
    }
  }

  /** Reloads the page, after activating a waiting update if there is one. */
  function reload() {
    if (!registration?.waiting) return location.reload();
    registration.waiting.addEventListener("statechange", ({ target }) => {
      if (target.state !== "activating") location.reload();
    });
    registration.waiting.postMessage({ activate: true });
    setInterval(resumeUpdate, RESUME_EVERY_MS);
  }

  if (!isSecureContext) report("offline", "insecure");
  else report("offline", workers ? "preparing" : "unavailable");

  workers?.addEventListener("message", ({ data }) => {
    report("offline", data.complete ? "ready" : "unavailable");
    // Another tab has applied an update. This tab runs the old version until the player taps Update.
    if (data.build !== dataset.build && workers.controller) report("update", "waiting");
  });
  workers?.addEventListener("controllerchange", () => {
    if (registration) reportStatus();
  });
  workers?.startMessages();
  addEventListener("wherewithal:update", reload);
  addEventListener("online", () => {
    if (dataset.state !== "loading") register();
  });
  // An installed app may stay open for weeks, and browsers look for updates only on navigation.
  setInterval(register, CHECK_EVERY_MS);

  return { register, reload };
}
