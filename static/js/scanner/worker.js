// Answers each camera frame with the text of the QR code in it, or "". A worker keeps the page responsive.
// The build defines WASM, the address of zxing's WebAssembly beside this file.
import { prepareZXingModule, readBarcodes } from "zxing-wasm/reader";

// By default the library fetches it from a CDN.
prepareZXingModule({ overrides: { locateFile: () => new URL(WASM, location.href).href } });

addEventListener("message", ({ data: frame }) => {
  readBarcodes(frame, { formats: ["QRCode"], maxNumberOfSymbols: 1 })
    .then(([code]) => postMessage(code?.text ?? ""))
    // A rejected promise would not reach the page, and an error does.
    .catch(reportError);
});
