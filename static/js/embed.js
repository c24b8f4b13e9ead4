// <wherewithal-widget>: a preview until it is touched, then the real rules. See docs/widgets.md.
// The build defines LOADER and STYLES.
import { OPTIONS, checkOptions } from "./widget-options.js";
import { fillPage, resizeFrames, upgradeLinks } from "./widget-placing.js";
import { previewOf } from "./widget-preview.js";
import { announce, listen, paint } from "./surface.js";

const source = new URL(document.currentScript.src);
const site = new URL(".", source).href;
const styles = new CSSStyleSheet();
styles.replaceSync(STYLES);
let failedImports = 0;

async function startPython(onProgress) {
  // Browsers remember a failed import, so a retry needs another address.
  const loader = await import(site + LOADER + (failedImports ? `?${failedImports}` : "")).catch(() => {
    failedImports++;
    throw new Error(`${site} is unreachable, or does not send Access-Control-Allow-Origin.`);
  });
  return loader.startPython(onProgress);
}

const FRAME = `<div class="widget" dir="ltr" lang="en"><div class="drawn"></div>
<div class="starting" hidden><p role="status"></p><progress aria-label="Loading the rules"></progress>
<button type="button" hidden>Try again</button></div><div class="visually-hidden" role="status"></div></div>`;

class Widget extends HTMLElement {
  static observedAttributes = OPTIONS;
  #frame;
  #drawn;
  #status;
  #announcer;
  // Everything that belongs to one set of options, so that a late answer cannot reach the next.
  #run;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.innerHTML = FRAME;
    this.#frame = root.firstChild;
    [this.#drawn, this.#status, this.#announcer] = this.#frame.children;
    listen(this.#drawn, (tap, element) => this.#tap(tap, element));
    this.#status.querySelector("button").onclick = () => this.#start().catch(() => {});
    // Wikis bind single keys to their own shortcuts, and cannot see that a field here has the focus.
    for (const type of ["keydown", "keypress", "keyup"]) {
      root.addEventListener(type, (event) => event.target.matches("input, textarea, select") && event.stopPropagation());
    }
  }

  connectedCallback() {
    if (!this.#run) this.#begin();
  }

  disconnectedCallback() {
    // An element that is only being moved keeps its state.
    queueMicrotask(() => this.isConnected || this.#end());
  }

  attributeChangedCallback(name, before, value) {
    if (!this.#run || before === value) return;
    if (name === "theme" && this.#run.options) this.#frame.dataset.theme = value;
    else this.#begin();
  }

  /** Run one step of the script format. Resolves to its entry: status, message, result, sheet. */
  async send(step) {
    const entry = JSON.parse((await this.#start()).send(JSON.stringify(step ?? null)));
    if (entry.error) throw new Error(entry.error);
    return entry;
  }

  /** Go back to the starting values. */
  reset() {
    this.#begin();
  }

  #end() {
    this.#run?.python?.destroy();
    this.#run = undefined;
  }

  async #begin() {
    this.#end();
    const run = (this.#run = { taps: [] });
    this.#show("loading");
    try {
      run.options = checkOptions(this);
    } catch (error) {
      return this.#misconfigured(error.message);
    }
    this.#frame.dataset.theme = this.getAttribute("theme");
    const preview = await previewOf(run.options, this.getAttribute("preview"), site);
    if (run !== this.#run || run.python) return;
    this.#drawn.replaceChildren(preview);
    if (!run.starting) this.#show("ready");
  }

  #misconfigured(problem) {
    this.#run.problem = new Error(problem);
    this.#drawn.replaceChildren();
    this.#show("failed", `This Wherewithal widget is not set up right. ${problem}`);
  }

  #show(state, text = "") {
    const [message, bar, retry] = this.#status.children;
    this.#status.hidden = !text;
    message.textContent = text;
    bar.hidden = state === "failed";
    retry.hidden = state !== "failed" || Boolean(this.#run.problem);
    this.dataset.state = state;
  }

  #tap(tap, element) {
    const run = this.#run;
    if (run.python) return run.python.tap(JSON.stringify(tap));
    run.taps.push(tap);
    if (element.matches("button")) element.classList.add("waiting");
    this.#start().catch(() => {}); // Already on show.
  }

  async #start() {
    const run = this.#run;
    if (!run || run.problem) throw run?.problem ?? new Error("The widget is not in a page.");
    run.starting ??= this.#open(run).catch((error) => {
      run.starting = undefined;
      if (run === this.#run && !run.problem) this.#show("failed", `The rules did not load. ${error.message}`);
      throw error;
    });
    return run.starting;
  }

  async #open(run) {
    this.#show("loading", "Loading the rules… Your tap is kept.");
    const bar = this.#status.querySelector("progress");
    const python = await startPython((loaded, total) => (bar.value = loaded / total));
    const module = python.pyimport("wherewithal.browser.widgets");
    const mounted = module.Mounted(site, (text) => run === this.#run && this.#draw(JSON.parse(text)));
    module.destroy();
    const problem = await mounted.open(JSON.stringify(run.options));
    if (problem || run !== this.#run) {
      mounted.destroy();
      if (run === this.#run) this.#misconfigured(`${problem.replace(/\.$/, "")}.`);
      throw run.problem ?? new Error("The widget changed while it was starting.");
    }
    run.python = mounted;
    for (const tap of run.taps.splice(0)) mounted.tap(JSON.stringify(tap));
    this.#show("ready");
    return mounted;
  }

  #draw({ html, said, entry }) {
    paint(this.#drawn, html);
    if (entry || said !== this.#run.said) announce(this.#drawn, this.#announcer, said);
    this.#run.said = said;
    // Later, so that a listener may send a command without re-entering Python.
    const event = entry && new CustomEvent("wherewithal:result", { detail: entry, bubbles: true });
    if (event) queueMicrotask(() => this.dispatchEvent(event));
  }
}

function whenParsed(work) {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", work);
  else work();
}

if (!customElements.get("wherewithal-widget")) {
  customElements.define("wherewithal-widget", Widget);
  resizeFrames(site);
}
if (source.searchParams.has("links")) whenParsed(() => upgradeLinks(site));
if (document.currentScript.id === "embed-page") whenParsed(() => fillPage(source.origin));
