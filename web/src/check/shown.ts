import type { server } from "../core/protocol";

/** The checked path that is on show, with its name. It is apart from the verdict so that the 3D view need not load that. */
export const checked: { answer: server.CheckAnswer | undefined; label: string } = { answer: undefined, label: "" };
