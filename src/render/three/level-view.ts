import { Box3, Group, type Ray, Vector3 } from "three";
import { loadedFamilies } from "../../assets/kits/families.ts";
import type { FlatProject as Project } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Problem } from "../../base/problem.ts";
import type { Box } from "../../base/space.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import type { Material } from "../../geometry/material.ts";
import { Mesher } from "../../mesh/mesher.ts";
import { type Chunk, chunkName, chunksIn, chunksOf } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import { checkSizes, type Level } from "../../model/project.ts";
import { missingShapeProblems } from "../../resolve/3d/missing-shapes.ts";
import { disposeTextures } from "./atlas-textures.ts";
import { Materials } from "./convert.ts";
import { makePatch, PATCH_SIZE, type Patch } from "./patch.ts";
import { PatchQueue } from "./patch-queue.ts";
import { type CellHit, pickCell } from "./pick.ts";

export interface UpdateOptions {
  /** Stop once this long has passed, and go on at the next call. No limit by default. */
  milliseconds?: number;
  /** Mesh outward from here, in the view's own space. */
  near?: Vector3;
}

/**
 * A level as a three.js object. Change the level in any way, and `update` remeshes what the change touches.
 *
 * ```ts
 * const view = new LevelView(project, project.levels[0]);
 * scene.add(view);
 * view.level.layers[0].set([3, 1, 4], { family: "grass" });
 * view.update({ milliseconds: 4, near: camera.position }); // on each frame
 * ```
 */
export class LevelView extends Group {
  project: Project;
  level: Level;
  /** Cells at this height and above are not shown. */
  ceiling = Infinity;
  /** @internal As of the last update. */
  mesher: Mesher;
  /** @internal The visible layers, as of the last update. */
  shown: readonly Layer[] = [];
  /** @internal Goes up whenever a patch comes or goes. */
  revision = 0;
  private readonly patches = new Map<string, Patch>();
  private readonly queue = new PatchQueue();
  private readonly materials = new Materials();
  /** Those whose textures may be in graphics memory. */
  private readonly atlases = new Set<Atlas>();
  private meshedWith: { looks: readonly unknown[]; level?: Level; seed?: number; ceiling?: number };

  constructor(project: Project, level: Level) {
    super();
    this.project = project;
    this.level = level;
    this.mesher = mesherFor(project);
    this.meshedWith = { looks: looksOf(project) };
  }

  /** Returns whether everything is now up to date. */
  update({ milliseconds = Infinity, near = new Vector3() }: UpdateOptions = {}): boolean {
    const deadline = performance.now() + milliseconds;
    this.followSettings();
    const inPatches = near
      .clone()
      .divide(new Vector3(...this.project.cellSize))
      .divideScalar(PATCH_SIZE);
    while (this.queue.size > 0) {
      this.remesh(this.queue.take(inPatches) as Chunk);
      if (performance.now() >= deadline) break;
    }
    // Until then, a patch that waits for its successor may still draw from an atlas that was replaced.
    if (this.queue.size === 0) this.keepAtlases([...(this.project.loadedAtlases?.values() ?? [])]);
    return this.queue.size === 0;
  }

  /** `ray` is in world space. */
  pick(ray: Ray): CellHit | undefined {
    this.updateWorldMatrix(true, true);
    const { shown: layers, ceiling, matrixWorld: toWorld } = this;
    return pickCell(ray, { patches: this.patches.values(), layers, cellSize: this.project.cellSize, ceiling, toWorld });
  }

  /** Warnings about the cells meshed so far, such as a pinned shape that the kit lacks. */
  problems(): Problem[] {
    return missingShapeProblems(
      this.level,
      [...this.patches.values()].flatMap(({ gaps }) => gaps),
    );
  }

  /** Frees the meshes and the atlases' textures, and stops following the level. */
  override dispose(): void {
    this.show([]);
    for (const name of [...this.patches.keys()]) this.drop(name);
    this.materials.dispose();
    this.keepAtlases([]);
  }

  /** @internal Draw calls are those of an export, whose chunks are larger than the patches here. */
  measure(): { triangles: number; drawCalls: number; waiting: number; bounds: Box3 } {
    const perChunk = this.project.chunkSize / PATCH_SIZE;
    const calls = new Map<Material, Set<string>>();
    const bounds = new Box3();
    let triangles = 0;
    for (const patch of this.patches.values()) {
      const place = `${Math.floor(patch.chunk.x / perChunk)} ${Math.floor(patch.chunk.z / perChunk)}`;
      for (const { family = "", material } of patch.calls)
        getOrInsert(calls, material, () => new Set<string>()).add(`${place} ${family}`);
      triangles += patch.triangles;
      bounds.union(patch.bounds);
    }
    const drawCalls = [...calls.values()].reduce((sum, { size }) => sum + size, 0);
    return { triangles, drawCalls, waiting: this.queue.size, bounds };
  }

  private readonly touch = (box: Box): void => {
    for (const chunk of chunksIn(this.mesher.reachOf(this.level.layers, box), PATCH_SIZE)) this.queue.add(chunk);
  };

  /** Notices changes to anything but cells, which layers report by themselves. */
  private followSettings(): void {
    const { project, level, ceiling, meshedWith: before } = this;
    const looks = looksOf(project);
    const newKits = looks.some((part, index) => part !== before.looks[index]);
    const visible = level.layers.filter((layer) => layer.visible);
    const sameLayers = visible.length === this.shown.length && visible.every((layer, i) => layer === this.shown[i]);
    if (!newKits && sameLayers && level === before.level && level.seed === before.seed && ceiling === before.ceiling)
      return;

    if (newKits) {
      this.mesher = mesherFor(project);
      this.materials.dispose();
    }
    for (const atlas of project.loadedAtlases?.values() ?? []) this.atlases.add(atlas);
    this.meshedWith = { looks, level, seed: level.seed, ceiling };
    this.show(visible);
    // A patch that is still needed stays in sight until its successor is ready, unless it is another level's.
    const needed = new Map(chunksOf(visible, PATCH_SIZE).map((chunk) => [chunkName(chunk), chunk]));
    for (const name of [...this.patches.keys()])
      if (!needed.has(name) || level.file !== before.level?.file) this.drop(name);
    for (const chunk of needed.values()) this.queue.add(chunk);
  }

  private keepAtlases(kept: readonly Atlas[]): void {
    for (const atlas of this.atlases) {
      if (kept.includes(atlas)) continue;
      disposeTextures(atlas);
      this.atlases.delete(atlas);
    }
  }

  private show(layers: readonly Layer[]): void {
    for (const layer of this.shown) layer.watchers.delete(this.touch);
    for (const layer of layers) layer.watchers.add(this.touch);
    this.shown = layers;
  }

  private remesh(chunk: Chunk): void {
    const resolved = this.mesher.resolve(this.shown, chunk, this.level.seed, this.ceiling);
    const patch = makePatch(chunk, this.mesher.meshes(resolved), resolved.gaps, this.materials);
    this.drop(chunkName(chunk));
    if (patch.meshes.length + patch.gaps.length > 0) this.patches.set(chunkName(chunk), patch);
    for (const mesh of patch.meshes) this.add(mesh);
  }

  private drop(name: string): void {
    for (const mesh of this.patches.get(name)?.meshes ?? []) {
      this.remove(mesh);
      mesh.geometry.dispose();
    }
    this.patches.delete(name);
    this.revision++;
  }
}

/** All that a mesher is made from. */
const looksOf = ({ families, loadedKits, loadedAtlases, cellSize }: Project): unknown[] => [
  families,
  loadedKits,
  loadedAtlases,
  cellSize,
];

function mesherFor(project: Project): Mesher {
  checkSizes(project);
  return new Mesher(loadedFamilies(project), { cellSize: project.cellSize, optimize: true });
}
