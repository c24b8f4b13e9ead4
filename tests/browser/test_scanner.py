"""The scanner, with a canvas for its camera."""

from base64 import urlsafe_b64encode
from random import Random

import segno
from segno.consts import ERROR_LEVEL_L, SYMBOL_CAPACITY

from wherewithal.sync.ui.codes import qr_code

# Every code is 480 px wide in a frame of 1920 px, as a phone's screen is at arm's length.
OPEN_SCANNER = """async (address) => {
  const camera = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
  window.brush = camera.getContext("2d");
  navigator.mediaDevices.getUserMedia = async () => camera.captureStream();
  setInterval(() => brush.fillRect(0, 0, 1, 1), 30);
  await import(address);
  document.body.prepend(document.createElement("qr-scanner"));
}"""
SCAN = """async (svg) => {
  const image = new Image(480, 480);
  svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"');
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  brush.fillRect(0, 0, 1920, 1080);
  brush.drawImage(image, 700, 300, 480, 480);
  return new Promise((resolve) => {
    addEventListener("scanned", ({ detail }) => resolve(detail), { once: true });
    setTimeout(resolve, 15_000, "Not read");
  });
}"""


def open_scanner(page, built_site):
    [script] = built_site.glob("assets/scanner-*.js")
    page.goto("licences.txt")
    page.evaluate(OPEN_SCANNER, f"./assets/{script.name}")


def text_that_fills(version):
    length = SYMBOL_CAPACITY[version][ERROR_LEVEL_L] // 8 - 3
    return ("#" + urlsafe_b64encode(Random(version).randbytes(length)).decode() + "a")[:length]


def test_it_reads_our_code_in_every_qr_version(page, built_site):
    open_scanner(page, built_site)
    for version in range(1, 41):
        text = text_that_fills(version)
        assert segno.make(text, error="l", micro=False, mask=2).version == version
        assert page.evaluate(SCAN, qr_code(text)) == text, version


def test_it_says_so_when_its_reader_cannot_be_fetched(page, context, built_site, problems):
    context.route("**/zxing-*.wasm", lambda route: route.abort())
    open_scanner(page, built_site)
    page.get_by_text("The scanner could not be loaded").wait_for()
    problems[:] = [each for each in problems if not each.startswith("Uncaught")]
