// xz-decompress imports Node's `stream/web`. The build points that import here, at the browser's own streams.
export const { ReadableStream } = globalThis;
