/** The time of a view's animations, in milliseconds. It stands still while they are paused. */
export class AnimationClock {
  private time = 0;
  /** When the clock was last read, if it is running. */
  private readAt: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  tick(now: number, isRunning: boolean): number {
    if (isRunning) this.time += Math.max(now - (this.readAt ?? now), 0);
    this.readAt = isRunning ? now : undefined;
    return this.time;
  }

  /** Calls a function when the clock reaches a time, in place of the one that was waiting. Nothing runs until then. */
  wakeAt(time: number, wake: () => void): void {
    clearTimeout(this.timer);
    if (this.readAt !== undefined && time < Infinity) this.timer = setTimeout(wake, time - this.time);
  }
}
