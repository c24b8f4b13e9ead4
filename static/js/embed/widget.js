// <wherewithal-widget>: a preview until it is touched, then the real rules.
// See docs/reference/widgets.md.
// The build defines HOME: the app's page, from the site's root.
import { listen } from "../dom/events.js";
import { applyStyles, loadAllBundles } from "./styles.js";
import { OPTIONS, checkOptions, textInside } from "./options.js";
import { previewOf } from "./preview.js";
import { explain, fetchOnIntent, startPython } from "./python.js";
import { isSecondTap, enqueue, replay } from "./replay.js";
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
  // The state for the current options. Changing an option replaces it, so that a late answer for the old ones is
  // ignored.
  #run;
  #stopFollowing;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.innerHTML = FRAME;
    applyStyles(root);
    fetchOnIntent(root, "button, input");
    this.#frame = root.firstChild;
    [this.#drawn, this.#status, this.#announcer] = this.#frame.children;
    listen(this.#drawn, (tap, control) => {
      this.#tapped = control;
      this.#run?.python?.tap(JSON.stringify(tap));
    });
    // These listeners capture, so that `listen` never sees taps on a preview.
    for (const type of ["click", "input"]) this.#frame.addEventListener(type, (event) => this.#queueTap(event), true);
    // In a preview, Enter is left to the browser, which clicks the form's button.
    const hideFromListen = (event) => {
      if (!this.#run?.python) event.stopPropagation();
    };
    this.#frame.addEventListener("keydown", hideFromListen, true);
    this.#status.querySelector("button").onclick = () => this.#start().catch(() => {});
    // The parser adds an element's content only after it has connected the element.
    new MutationObserver(() => this.#run && this.#run.inside !== textInside(this) && this.#restart())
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
    if (!this.#run) this.#restart();
  }

  disconnectedCallback() {
    this.#stopFollowing();
    removeEventListener("hashchange", this.#check);
    // An element that is only being moved keeps its state.
    queueMicrotask(() => {
      if (!this.isConnected) this.#stop();
    });
  }

  attributeChangedCallback(name, before, value) {
    if (!this.#run || before === value) return;
    if (name === "theme") this.#followTheme();
    if (name !== "theme" || !this.#run.options) this.#restart();
  }

  #followTheme() {
    this.#frame.dataset.theme = themeOf(this, this.getAttribute("theme")?.trim().toLowerCase());
  }

  /** Runs one step of the script format. Resolves to its entry: status, message, result, sheet. */
  async send(step) {
    const entry = JSON.parse(await (await this.#start()).send(JSON.stringify(step ?? null)));
    if (entry.error) throw new Error(entry.error);
    return entry;
  }

  /** Goes back to the starting values. */
  reset() {
    this.#restart();
  }

  #stop() {
    this.#run?.python?.destroy();
    this.#run = undefined;
  }

  async #restart() {
    this.#stop();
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
    applyStyles(this.shadowRoot);
    // The host page's styles may have loaded in the meantime.
    this.#followTheme();
    if (!run.starting) this.#show("ready");
    this.#check();
  }

  // When the author is checking the page, this starts Python, which validates the options and the example.
  #check = async () => {
    const run = this.#run;
    if (!isChecking()) return;
    const python = await this.#start().catch(() => null);
    if (!python || run !== this.#run) return;
    const mistake = python.mistake();
    if (mistake) this.#misconfigured(mistake);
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

  #queueTap(event) {
    const run = this.#run;
    if (!this.#drawn.contains(event.target)) return;
    // Python may have started between the two halves of a double tap, and `listen` never saw the first.
    if (isSecondTap(run.taps.at(-1), event)) return event.stopPropagation();
    if (run.python) return;
    event.stopPropagation();
    if (enqueue(run.taps, this.#drawn, event)) this.#start().catch(() => {}); // #start shows its own errors.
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
    const [python, render] = await Promise.all([starting, importOurs("render"), loadAllBundles()]);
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
    applyStyles(this.shadowRoot);
    uncover(this.#drawn, this.#tapped);
    // The first drawing only replaces the preview, so it is not announced.
    if (entry || said !== (this.#run.said ?? said)) announce(this.#drawn, this.#announcer, said);
    this.#run.said = said;
    // The event is deferred, so that a listener can send a command without re-entering Python.
    const event = entry && new CustomEvent("wherewithal:result", { detail: entry, bubbles: true });
    if (event) queueMicrotask(() => this.dispatchEvent(event));
  }
}

export function defineWidget(tag) {
  customElements.define(tag, Widget);
}
