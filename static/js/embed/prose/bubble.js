// The result of a roll in a page's text. It floats beside its dice, so that no word moves.
// The build defines BUBBLE_STYLES.

const FRAME = `<div class="widget" dir="ltr" lang="en"><div class="bubble" hidden></div>
<div class="visually-hidden" role="status"></div></div>`;
const GAP = 8;
// The bubble is outside the text that holds the dice, so these custom properties are copied to it.
const INHERITED = ["font", "heading-font", "background", "text", "accent", "on-accent"].map((name) => `--wherewithal-${name}`);

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export class Bubble {
  #host = element("wherewithal-bubble");
  #frame;
  #box;
  #announcer;
  #themeOf;
  #request;

  constructor({ commonStyles, onThemeChange, themeOf }) {
    const root = this.#host.attachShadow({ mode: "open" });
    const own = new CSSStyleSheet();
    own.replaceSync(BUBBLE_STYLES);
    root.adoptedStyleSheets = [commonStyles(), own];
    root.innerHTML = FRAME;
    this.#frame = root.firstChild;
    [this.#box, this.#announcer] = this.#frame.children;
    this.#themeOf = themeOf;
    onThemeChange(() => this.#place());
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#place(), { capture: true, passive: true });
    // Widgets that start, and pictures that load, move the dice with no scrolling.
    new ResizeObserver(() => this.#place()).observe(document.documentElement);
  }

  /** Call this when the page changes. Navigation without a reload may have replaced the body or the dice. */
  attach() {
    if (!this.#host.isConnected) document.body.append(this.#host);
    if (this.#request && !this.#request.anchor.isConnected) this.hide();
  }

  hide() {
    this.#request = undefined;
    this.#box.hidden = true;
  }

  /** A tap elsewhere closes the bubble, unless its roll is still waiting for Python. */
  dismiss(event) {
    if (!this.#request || event.target === this.#host) return;
    const { left, right, top, bottom } = this.#box.getBoundingClientRect();
    if (event.detail && event.x > left && event.x < right && event.y > top && event.y < bottom) {
      // The tap was on the bubble, so it must not reach a link underneath.
      event.preventDefault();
      event.stopPropagation();
    }
    if (!this.#request.isWaiting) this.hide();
  }

  /** Returns functions that fill the bubble at `anchor`. They do nothing once a later tap has opened it elsewhere. */
  openAt(anchor) {
    const request = (this.#request = { anchor });
    // Outside a modal dialog it would lie behind it, and be silent to a screen reader.
    const holder = anchor.closest("dialog") ?? document.body;
    if (this.#host.parentNode !== holder) holder.append(this.#host);
    const bar = element("progress", { ariaLabel: "Loading the rules" });
    const put = (said, state, ...nodes) => {
      if (request !== this.#request) return;
      Object.assign(request, { isWaiting: false }, state);
      this.#box.replaceChildren(...nodes);
      this.#box.hidden = false;
      this.#announcer.replaceChildren(element("p", { textContent: said }));
      this.#place();
    };
    const line = (textContent) => element("p", { textContent });
    const waiting = "Loading the rules… Your tap is kept.";
    return {
      wait: () => put(waiting, { isWaiting: true }, line(waiting), bar),
      progress: (loaded, total) => (bar.value = loaded / total),
      fail: (text, onclick) =>
        put(text, {}, line(text), onclick ? element("button", { textContent: "Try again", onclick }) : ""),
      show: (innerHTML, said, onOffer) => {
        const { content } = element("template", { innerHTML });
        for (const offer of content.querySelectorAll("button[data-dice]")) offer.onclick = () => onOffer(offer.dataset.dice);
        put(said, {}, content);
      },
    };
  }

  #place() {
    const anchor = this.#request?.anchor;
    if (!anchor) return;
    const around = getComputedStyle(anchor.parentElement ?? anchor);
    for (const name of INHERITED) this.#frame.style.setProperty(name, around.getPropertyValue(name));
    this.#frame.dataset.theme = this.#themeOf(anchor.parentElement ?? anchor, "page");
    const { style } = this.#box;
    style.translate = "";
    // The position is corrected after measuring, because the host page may give the bubble another containing block.
    const [target, own] = [anchor, this.#box].map((each) => each.getBoundingClientRect());
    const room = document.documentElement.clientWidth - own.width - GAP;
    const left = Math.max(GAP, Math.min(target.left + (target.width - own.width) / 2, room));
    const isAbove = target.top > own.height + GAP || target.top > innerHeight - target.bottom;
    const top = isAbove ? target.top - own.height - GAP : target.bottom + GAP;
    style.translate = `${left - own.left}px ${top - own.top}px`;
  }
}
