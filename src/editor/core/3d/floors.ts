import { signal } from "@preact/signals";

/** Says which floor of a 3D level the grid lies on, and which floors are hidden. */
export class FloorSettings {
  readonly gridHeight = signal(0);
  /** Whether tools reach through the level to the grid. */
  readonly gridOnly = signal(false);
  /** The highest floor that is shown. All are shown while this is undefined. */
  readonly cutAway = signal<number | undefined>(undefined);

  /** The lowest floor that is cut away. */
  get ceiling(): number {
    return (this.cutAway.value ?? Infinity) + 1;
  }
}
