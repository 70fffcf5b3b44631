// Loaded only on a slow link, which is the only kind that is sent deflated messages.
export { inflateSync as inflate } from "fflate";
