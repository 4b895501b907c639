import { signal } from "@preact/signals";
import type { EntityAddress } from "../../../base/problem.ts";
import type { Entity } from "../../../model/entities/entity.ts";
import type { LevelKind } from "../../../model/level.ts";

export const GIZMOS = ["move", "turn", "scale"] as const;
export type Gizmo = (typeof GIZMOS)[number];

/** Entities that were taken from a level. Their places are measured from the point that a paste puts under the mouse. */
export interface CopiedEntities {
  kind: LevelKind;
  /** The name of the level that they came from, where the references that have no `level` point. */
  level: string;
  entities: readonly Entity[];
  /** Whether they were cut. They then keep their ids where they can, and the references to them follow. */
  wereCut: boolean;
}

/** What the next click does, other than select. */
export type PendingClick =
  | { kind: "place"; type: string }
  | { kind: "paste" }
  /** The click adds a point to the end of one of the selected entity's lists of points. */
  | { kind: "draw"; field: string }
  /** The click chooses a reference's target. It may be made in another level. */
  | { kind: "pick"; field: string; accept(target: EntityAddress): void };

export const rollDice = (): number => Math.floor(Math.random() * 2 ** 30);

/** What the person has chosen for working with entities. None of it is saved in the project. */
export class EntityChoices {
  /** The ids of the selected entities, in the open level. */
  readonly selected = signal<readonly string[]>([]);
  readonly pending = signal<PendingClick | undefined>(undefined);
  readonly gizmo = signal<Gizmo>("move");
  /** The step that places snap to, in cells. At 0 nothing snaps, and neither do angles or scales. */
  readonly snap = signal(0.5);
  /** The type that is chosen in the palette, whose settings its button opens. */
  readonly typeName = signal("");
  readonly clipboard = signal<CopiedEntities | undefined>(undefined);
  /** Whether the palette shows props, and not the other types. */
  readonly showsProps = signal(false);
  readonly randomTurn = signal(false);
  readonly randomSize = signal(false);
  /** Decides the next prop's random turn and size, so that its ghost can show them. */
  readonly dice = signal(rollDice());
  /** The snap of the palette that is not shown. Props start out placed freely. */
  private readonly otherSnap = signal(0);

  showProps(isWanted: boolean): void {
    if (this.showsProps.peek() === isWanted) return;
    [this.snap.value, this.otherSnap.value] = [this.otherSnap.peek(), this.snap.peek()];
    this.showsProps.value = isWanted;
  }
}
