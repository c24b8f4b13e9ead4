// The xz decoder. It is a classic script, so that the service worker can import it as well as the page.
import { XzReadableStream } from "xz-decompress";

globalThis.unpackXz = (stream) => new XzReadableStream(stream);
