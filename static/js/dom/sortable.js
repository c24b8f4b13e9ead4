// The drag library, in a file of its own that dragging.js fetches on first use.
export { default } from "sortablejs";
