import { signal } from "@preact/signals";

/** Whether the list of problems is open. */
export const showsProblems = signal(false);
