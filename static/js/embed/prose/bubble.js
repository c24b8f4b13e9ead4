// The result of a roll in a page's text. It floats beside its dice, so that no word moves.
// The build defines BUBBLE_STYLES.

const FRAME = `<div class="widget" dir="ltr" lang="en"><div class="bubble" hidden></div>
<div class="visually-hidden" role="status"></div></div>`;
const GAP = 8;
// They are set where the dice stand, which the bubble is not inside.
const INHERITED = ["font", "heading-font", "background", "text", "accent", "on-accent"].map((name) => `--wherewithal-${name}`);

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export class Bubble {
  #host = element("wherewithal-bubble");
  #frame;
  #box;
  #announcer;
  #themeOf;
  #turn;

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

  /** Navigation that does not reload may have replaced the body, or the dice that it points at. */
  attach() {
    if (!this.#host.isConnected) document.body.append(this.#host);
    if (this.#turn && !this.#turn.anchor.isConnected) this.hide();
  }

  hide() {
    this.#turn = undefined;
    this.#box.hidden = true;
  }

  /** A tap on anything but dice closes it, unless it stands for a tap that waits for Python. */
  dismiss(event) {
    if (!this.#turn || event.target === this.#host) return;
    const { left, right, top, bottom } = this.#box.getBoundingClientRect();
    if (event.detail && event.x > left && event.x < right && event.y > top && event.y < bottom) {
      // That was meant for the bubble, and not for a link that it hides.
      event.preventDefault();
      event.stopPropagation();
    }
    if (!this.#turn.isWaiting) this.hide();
  }

  /** What one tap may show, for as long as it is the latest. */
  claim(anchor) {
    const turn = (this.#turn = { anchor });
    // Outside a modal dialog it would lie behind it, and be silent to a screen reader.
    const holder = anchor.closest("dialog") ?? document.body;
    if (this.#host.parentNode !== holder) holder.append(this.#host);
    const bar = element("progress", { ariaLabel: "Loading the rules" });
    const put = (said, state, ...nodes) => {
      if (turn !== this.#turn) return;
      Object.assign(turn, { isWaiting: false }, state);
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
    const anchor = this.#turn?.anchor;
    if (!anchor) return;
    const around = getComputedStyle(anchor.parentElement ?? anchor);
    for (const name of INHERITED) this.#frame.style.setProperty(name, around.getPropertyValue(name));
    this.#frame.dataset.theme = this.#themeOf(anchor.parentElement ?? anchor, "page");
    const { style } = this.#box;
    style.translate = "";
    // Measured where it landed, since the page may have something else for it to be fixed to.
    const [target, own] = [anchor, this.#box].map((each) => each.getBoundingClientRect());
    const room = document.documentElement.clientWidth - own.width - GAP;
    const left = Math.max(GAP, Math.min(target.left + (target.width - own.width) / 2, room));
    const isAbove = target.top > own.height + GAP || target.top > innerHeight - target.bottom;
    const top = isAbove ? target.top - own.height - GAP : target.bottom + GAP;
    style.translate = `${left - own.left}px ${top - own.top}px`;
  }
}
