// What xz-decompress takes from Node where it finds no streams of its own.
export const { ReadableStream } = globalThis;
