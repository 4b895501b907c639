/** Functions that are called after each change of something. */
export class Listeners<Args extends unknown[]> {
  private readonly all = new Set<(...args: Args) => void>();

  get size(): number {
    return this.all.size;
  }

  /** Returns a function that stops the calls. A listener that is added twice is called twice. */
  add(listener: (...args: Args) => void): () => void {
    const own = (...args: Args): void => listener(...args);
    this.all.add(own);
    return () => void this.all.delete(own);
  }

  /** As with DOM events, a listener's error is thrown afterwards, so that it cannot leave an edit half made. */
  call(...args: Args): void {
    for (const listener of this.all) {
      try {
        listener(...args);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
