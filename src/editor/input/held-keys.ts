/** The keys that are down, by `KeyboardEvent.code`. */
export type HeldKeys = ReadonlySet<string>;

/** Gives -1, 0 or 1, from two sets of keys that pull opposite ways. */
export const axisOf = (held: HeldKeys, back: string[], forth: string[]): number =>
  Number(forth.some((key) => held.has(key))) - Number(back.some((key) => held.has(key)));

export const steering = (held: HeldKeys): [right: number, ahead: number] => [
  axisOf(held, ["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]),
  axisOf(held, ["KeyS", "ArrowDown"], ["KeyW", "ArrowUp"]),
];

export const isRunning = (held: HeldKeys): boolean => held.has("ShiftLeft") || held.has("ShiftRight");
