import type { Box } from "../base/space.ts";
import type { CompiledChunk } from "../compile/chunk-compiler.ts";
import { LevelTracker, type TrackedLevel } from "../compile/level-tracker.ts";
import { wholeCollider } from "../mesh/passes/collider.ts";
import { type Chunk, chunkName } from "../model/chunks.ts";
import type { Properties } from "../model/properties.ts";
import type { ChunkGeometry } from "./level-chunks.ts";

/** Where one family detects bodies without blocking them, as water and tall grass do. */
export interface LevelArea {
  family: string;
  /** The family's custom data. */
  data?: Properties;
  blocksNavigation: boolean;
  /** These are in metres. */
  boxes: Box[];
}

interface Collision {
  colliders: readonly ChunkGeometry[];
  areas: readonly LevelArea[];
}

/** @internal A level's colliders and areas. Only the chunks that have changed are compiled again. */
export class LevelCollision {
  private readonly tracker: LevelTracker;
  private readonly stale = new Map<string, Chunk>();
  private readonly compiled = new Map<string, Pick<CompiledChunk, "areas"> & { collider?: ChunkGeometry }>();
  private last: Collision = { colliders: [], areas: [] };

  constructor(tracked: TrackedLevel) {
    this.tracker = new LevelTracker(tracked, tracked.project.chunkSize, (chunk) =>
      this.stale.set(chunkName(chunk), chunk),
    );
  }

  /** The result is the same object until the level changes. */
  of(tracked: TrackedLevel): Collision {
    const { tracker, stale, compiled } = this;
    const all = tracker.follow(tracked);
    if (!all && stale.size === 0) return this.last;
    if (all) compiled.clear();
    const { compiler, shown } = tracker;
    for (const chunk of all ?? stale.values()) {
      const resolved = compiler.resolve(shown, chunk, tracked.level.seed);
      const { colliders, areas } = compiler.compile(chunk, resolved, ["colliders", "areas"]);
      compiled.set(chunkName(chunk), { collider: wholeCollider(colliders), areas });
    }
    stale.clear();
    const chunks = [...compiled.values()];
    const found = chunks.flatMap(({ areas = [] }) => areas);
    const areas = tracked.project.families.flatMap(({ name: family, data }) => {
      const own = found.filter((area) => area.family === family);
      const boxes = own.flatMap((area) => area.boxes);
      return own.length > 0 ? { family, data, blocksNavigation: own[0].blocksNavigation, boxes } : [];
    });
    this.last = { colliders: chunks.flatMap(({ collider }) => collider ?? []), areas };
    return this.last;
  }

  stop(): void {
    this.tracker.stop();
  }
}
