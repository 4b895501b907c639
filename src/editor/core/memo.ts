/** Holds one value for as long as the things that it was made from stay the same. */
export class Memo<T> {
  /** The value that was made last, whether or not it is still good. */
  last: T | undefined;
  private inputs: readonly unknown[] = [];

  get(inputs: readonly unknown[], make: () => T): T {
    const isSame = inputs.length === this.inputs.length && inputs.every((each, index) => each === this.inputs[index]);
    if (!this.last || !isSame) [this.last, this.inputs] = [make(), inputs];
    return this.last;
  }
}
