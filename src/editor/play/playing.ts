import { signal } from "@preact/signals";

/** Whether the level is being played. Clearing this ends play, and puts the camera back. */
export const isPlaying = signal(false);
