// <qr-scanner>: shows the camera, and fires `scanned` for each QR code that it sees.
// The build defines READER, the address of worker.js beside this file.

const PAUSE_MS = 80;
// A dense code needs all the pixels that there are. A camera gives the nearest size that it has.
const CAMERA = { facingMode: "environment", width: { ideal: 3840 }, height: { ideal: 2160 } };
// The same code is reported again only after this long, so that an error about it can be read.
const REPEAT_AFTER_MS = 4000;

const CAMERA_ERRORS = {
  NotAllowedError: "The camera is not allowed. Allow it in the browser's settings for this site, or paste the link.",
  NotFoundError: "This device has no camera. Paste the link instead.",
};

class Scanner extends HTMLElement {
  #stream;
  #timer;
  #reader;
  #canvas = document.createElement("canvas");
  #last = {};

  async connectedCallback() {
    // Redrawing the page leaves a shadow root alone.
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    const say = (text) => root.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, role: "alert", part: "words" }));
    if (!navigator.mediaDevices) return say("The camera needs https. On this address, paste the link instead.");
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: CAMERA });
      this.disconnectedCallback();
      this.#stream = stream;
    } catch (error) {
      return say(CAMERA_ERRORS[error.name] ?? "The camera did not start. Close other apps that use it, or paste the link.");
    }
    if (!this.isConnected) return this.disconnectedCallback();
    // A phone that locks may take the camera away, and it does not come back by itself.
    this.#stream.getVideoTracks()[0].onended = () => this.#restart();
    const video = Object.assign(document.createElement("video"), { srcObject: this.#stream, part: "picture" });
    Object.assign(video, { muted: true, autoplay: true, playsInline: true, ariaHidden: "true" });
    root.replaceChildren(video);
    this.#reader = new Worker(new URL(READER, import.meta.url));
    // The next frame waits for this one's answer, so a slow device never falls behind.
    this.#reader.onmessage = ({ data: text }) => {
      this.#timer = setTimeout(() => this.#scanFrame(video), PAUSE_MS);
      if (text) this.#report(text);
    };
    this.#reader.onerror = () => {
      this.disconnectedCallback();
      say("The scanner could not be loaded. Open it again, or paste the link.");
    };
    this.#scanFrame(video);
  }

  #restart() {
    if (document.hidden) document.addEventListener("visibilitychange", () => this.#restart(), { once: true });
    else if (this.isConnected) this.connectedCallback();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
    this.#reader?.terminate();
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
  }

  #scanFrame(video) {
    const { videoWidth: width, videoHeight: height } = video;
    if (!width) {
      this.#timer = setTimeout(() => this.#scanFrame(video), PAUSE_MS);
      return;
    }
    const context = Object.assign(this.#canvas, { width, height }).getContext("2d", { willReadFrequently: true });
    context.drawImage(video, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    this.#reader.postMessage({ data, width, height }, [data.buffer]);
  }

  #report(text) {
    if (text === this.#last.text && performance.now() - this.#last.at < REPEAT_AFTER_MS) return;
    this.#last = { text, at: performance.now() };
    this.dispatchEvent(new CustomEvent("scanned", { detail: text, bubbles: true }));
  }
}

customElements.define("qr-scanner", Scanner);
