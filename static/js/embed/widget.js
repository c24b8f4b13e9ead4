// <wherewithal-widget>: a preview until it is touched, then the real rules. See docs/widgets.md.
// The build defines HOME: the app's page, from the site's root.
import { listen } from "../dom/events.js";
import { dress, loadLooks } from "./styles.js";
import { OPTIONS, checkOptions, textInside } from "./options.js";
import { previewOf } from "./preview.js";
import { explain, fetchOnIntent, startPython } from "./python.js";
import { isEcho, keep, replay } from "./replay.js";
import { importOurs, isChecking, site } from "./site.js";
import { onThemeChange, themeOf } from "./theme.js";

const FRAME = `<div class="widget" dir="ltr" lang="en"><div class="drawn"></div>
<div class="starting" hidden><p role="status"></p><progress aria-label="Loading the rules"></progress>
<button type="button" hidden>Try again</button></div><div class="visually-hidden" role="status"></div></div>`;

class Widget extends HTMLElement {
  static observedAttributes = OPTIONS;
  #frame;
  #drawn;
  #status;
  #announcer;
  #tapped = null;
  // Everything that belongs to one set of options, so that a late answer cannot reach the next.
  #run;
  #stopFollowing;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.innerHTML = FRAME;
    dress(root);
    fetchOnIntent(root, "button, input");
    this.#frame = root.firstChild;
    [this.#drawn, this.#status, this.#announcer] = this.#frame.children;
    listen(this.#drawn, (tap, control) => {
      this.#tapped = control;
      this.#run?.python?.tap(JSON.stringify(tap));
    });
    // Capturing, so that `listen` never sees a preview's controls.
    for (const type of ["click", "input"]) this.#frame.addEventListener(type, (event) => this.#keep(event), true);
    // Left to the browser, Enter in a preview's field clicks its button.
    this.#frame.addEventListener("keydown", (event) => this.#run?.python || event.stopPropagation(), true);
    this.#status.querySelector("button").onclick = () => this.#start().catch(() => {});
    // The parser adds an element's content only after it has connected the element.
    new MutationObserver(() => this.#run && this.#run.inside !== textInside(this) && this.#begin())
      .observe(this, { childList: true, characterData: true, subtree: true });
    // Wikis bind single keys to their own shortcuts, and cannot see that a field here has the focus.
    for (const type of ["keydown", "keypress", "keyup"]) {
      root.addEventListener(type, (event) => event.target.matches("input, textarea, select") && event.stopPropagation());
    }
  }

  connectedCallback() {
    this.#stopFollowing = onThemeChange(() => this.#followTheme());
    this.#followTheme();
    addEventListener("hashchange", this.#check);
    if (!this.#run) this.#begin();
  }

  disconnectedCallback() {
    this.#stopFollowing();
    removeEventListener("hashchange", this.#check);
    // An element that is only being moved keeps its state.
    queueMicrotask(() => this.isConnected || this.#end());
  }

  attributeChangedCallback(name, before, value) {
    if (!this.#run || before === value) return;
    if (name === "theme") this.#followTheme();
    if (name !== "theme" || !this.#run.options) this.#begin();
  }

  #followTheme() {
    this.#frame.dataset.theme = themeOf(this, this.getAttribute("theme")?.trim().toLowerCase());
  }

  /** Run one step of the script format. Resolves to its entry: status, message, result, sheet. */
  async send(step) {
    const entry = JSON.parse(await (await this.#start()).send(JSON.stringify(step ?? null)));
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
    const run = (this.#run = { taps: [], inside: textInside(this) });
    this.#show("loading");
    try {
      run.options = checkOptions(this);
    } catch (error) {
      return this.#misconfigured(error.message);
    }
    const preview = await previewOf(run.options, this.getAttribute("preview"));
    if (run !== this.#run || run.python) return;
    this.#drawn.replaceChildren(preview);
    dress(this.shadowRoot);
    // The page's own styles may have come since.
    this.#followTheme();
    if (!run.starting) this.#show("ready");
    this.#check();
  }

  // Starting has the rules look at the options, and shows what they refuse.
  #check = async () => {
    const run = this.#run;
    const python = isChecking() && (await this.#start().catch(() => {}));
    const slip = python && run === this.#run && python.slip();
    if (slip) this.#misconfigured(slip);
  };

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

  #keep(event) {
    const run = this.#run;
    if (!this.#drawn.contains(event.target)) return;
    // Python may have arrived since the first half, which `listen` never saw.
    if (isEcho(run.taps.at(-1), event)) return event.stopPropagation();
    if (run.python) return;
    event.stopPropagation();
    if (keep(run.taps, this.#drawn, event)) this.#start().catch(() => {}); // Already on show.
  }

  async #start() {
    const run = this.#run;
    if (!run || run.problem) throw run?.problem ?? new Error("The widget is not in a page.");
    run.starting ??= this.#open(run).catch(async (error) => {
      const { text, isFinal } = run.problem ? {} : await explain(error);
      if (isFinal) run.problem = new Error(text);
      run.starting = undefined;
      if (run === this.#run && this.dataset.state !== "failed") {
        this.#show("failed", run.problem?.message ?? text);
      }
      throw run.problem ?? error;
    });
    return run.starting;
  }

  async #open(run) {
    this.#show("loading", "Loading the rules… Your tap is kept.");
    const bar = this.#status.querySelector("progress");
    const starting = startPython((loaded, total) => (bar.value = loaded / total));
    const [python, render] = await Promise.all([starting, importOurs("render"), loadLooks()]);
    const module = python.pyimport("wherewithal.browser.widgets");
    const mounted = module.Mounted(site + HOME, (text) => run === this.#run && this.#draw(render, JSON.parse(text)));
    module.destroy();
    const problem = await mounted.open(JSON.stringify(run.options));
    if (problem || run !== this.#run) {
      mounted.destroy();
      if (run === this.#run) this.#misconfigured(`${problem.replace(/\.$/, "")}.`);
      throw run.problem ?? new Error("The widget changed while it was starting.");
    }
    run.python = mounted;
    mounted.draw();
    for (const tap of run.taps) replay(this.#drawn, tap);
    this.#show("ready");
    return mounted;
  }

  #draw({ announce, paint, uncover }, { html, said, entry }) {
    paint(this.#drawn, html);
    dress(this.shadowRoot);
    uncover(this.#drawn, this.#tapped);
    // The first drawing only takes the preview's place.
    if (entry || said !== (this.#run.said ?? said)) announce(this.#drawn, this.#announcer, said);
    this.#run.said = said;
    // Later, so that a listener may send a command without re-entering Python.
    const event = entry && new CustomEvent("wherewithal:result", { detail: entry, bubbles: true });
    if (event) queueMicrotask(() => this.dispatchEvent(event));
  }
}

export function defineWidget(tag) {
  customElements.define(tag, Widget);
}
