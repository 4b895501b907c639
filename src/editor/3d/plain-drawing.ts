import { effect, signal } from "@preact/signals";

const STORED = "plain drawing";

/** Whether the view leaves out the shaders of the meadow and the sea, for a computer that is slow to draw them. */
export const drawsPlainly = signal(false);

/** The choice is a matter of the computer and not of the project, so the browser keeps it. */
export function rememberPlainDrawing(): void {
  drawsPlainly.value = localStorage.getItem(STORED) === "true";
  effect(() => localStorage.setItem(STORED, String(drawsPlainly.value)));
}
