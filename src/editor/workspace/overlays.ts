/** The overlays that both kinds of level have. Each stays on when the person goes from one kind to the other. */
import { signal } from "@preact/signals";

export const showsMasks = signal(false);
export const showsColliders = signal(false);
