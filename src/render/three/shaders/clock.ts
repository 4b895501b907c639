/** Godot's shaders start their time again after this many seconds, which keeps it precise. */
const ROLLOVER = 3600;

/** The time of all built-in shaders, as a uniform. It is the page's own, unless `seconds` is replaced. */
export const shaderClock = {
  seconds: (): number => performance.now() / 1000,
  get value(): number {
    return this.seconds() % ROLLOVER;
  },
};
