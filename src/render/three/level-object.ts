import { Box3, Group, type Ray, Vector3 } from "three";
import type { AssetStore } from "../../assets/store.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Problem } from "../../base/problem.ts";
import { boxOfCell, type Vec3 } from "../../base/space.ts";
import type { ChunkCompiler } from "../../compile/chunk-compiler.ts";
import type { TrackedLevel } from "../../compile/level-tracker.ts";
import { LevelTracker } from "../../compile/level-tracker.ts";
import { PlainSlices } from "../../formats/export/gltf/plain-slices.ts";
import type { Atlas } from "../../geometry/atlas.ts";
import type { Material } from "../../geometry/material.ts";
import type { ModelOptions } from "../../mesh/models/model-passes.ts";
import { type Chunk, chunkName } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D, LevelBase } from "../../model/level.ts";
import type { Project } from "../../model/project.ts";
import { missingShapeProblems } from "../../resolve/3d/missing-shapes.ts";
import { followsGround, slopeUnder } from "../../resolve/slopes/scenery.ts";
import { SlopeField } from "../../resolve/slopes/slope-field.ts";
import { disposeTextures } from "./atlas-textures.ts";
import { Materials } from "./convert.ts";
import { freeMesh, makePatch, PATCH_SIZE, type Patch } from "./patch.ts";
import { PatchQueue } from "./patch-queue.ts";
import { type CellHit, type FaceHit, isLevelFace, nearestFace, type PickScene, pickCell } from "./pick.ts";

export interface UpdateOptions {
  /** Stop once this much time has passed, and go on at the next call. There is no limit by default. */
  milliseconds?: number;
  /** Mesh the chunks nearest to this point first. It is in the view's own space. */
  near?: Vector3;
}

/** A 3D level as a three.js object, for the editor and for the library's `LevelView`. `update` remeshes what has changed. */
export class LevelObject<P extends Omit<Project, "levels"> = Project, L extends LevelBase = Level3D> extends Group {
  project: P;
  level: L;
  /** Cells at this height and above are not shown. */
  ceiling = Infinity;
  /** Whether ambient occlusion is baked into the meshes. While this is undefined, the project's `bake.ao` decides. */
  ao: boolean | undefined;
  /** @internal This goes up whenever a patch is added or removed. */
  revision = 0;
  /** @internal */
  protected readonly materials = new Materials();
  private readonly assetsOf: (project: P) => AssetStore;
  private readonly tracker: LevelTracker;
  private readonly patches = new Map<string, Patch>();
  private readonly queue = new PatchQueue();
  /** The atlases whose textures may be in graphics memory. */
  private readonly atlases = new Set<Atlas>();
  private shownFile: string | undefined;

  /** @internal */
  constructor(project: P, level: L, assetsOf: (project: P) => AssetStore, options: ModelOptions = {}) {
    super();
    this.project = project;
    this.level = level;
    this.assetsOf = assetsOf;
    this.tracker = new LevelTracker(this.tracked(), PATCH_SIZE, (chunk) => this.queue.add(chunk), {
      viewer: "instancing",
      ...options,
    });
  }

  /** @internal The compiler that the last update used. */
  get compiler(): ChunkCompiler {
    return this.tracker.compiler;
  }

  /** @internal The layers that were visible at the last update. */
  get shown(): readonly Layer[] {
    return this.tracker.shown;
  }

  /** Remeshes what has changed, and returns whether everything is now up to date. */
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
    // While patches wait to be remeshed, their old meshes may still draw from an atlas that was replaced.
    if (this.queue.size === 0) this.keepAtlases([...this.assetsOf(this.project).atlases.values()]);
    return this.queue.size === 0;
  }

  /** @internal Turns the built-in shaders off or on again, from the next update. */
  drawPlainly(isPlain: boolean): void {
    if (this.materials.drawPlainly(isPlain)) this.remeshAll();
  }

  /** Finds the cell that a ray meets first. The ray is in world space. */
  pick(ray: Ray): CellHit | undefined {
    return pickCell(ray, this.pickScene());
  }

  /**
   * @internal Finds the first surface on which something could be put. A ray passes through the blades and petals of
   * scenery that blocks no body, but not through the top of water.
   */
  surfaceAt(ray: Ray): FaceHit | undefined {
    return nearestFace(ray, this.pickScene(), (face) => {
      const family = this.compiler.families.find(({ name }) => name === face.family);
      const isThin = family?.kit.role === "scenery" && family.collision !== "solid";
      return !isThin || (family.collision === "area" && isLevelFace(face));
    });
  }

  /** Warnings about the cells meshed so far, such as a pinned shape that the kit lacks. */
  problems(): Problem[] {
    return missingShapeProblems(
      this.level,
      [...this.patches.values()].flatMap(({ missing }) => missing),
    );
  }

  /** Frees the meshes and the atlases' textures, and stops following the level. */
  override dispose(): void {
    this.tracker.stop();
    for (const name of [...this.patches.keys()]) this.drop(name);
    this.materials.dispose();
    this.keepAtlases([]);
  }

  /**
   * @internal Counts what the level costs to draw. Draw calls are those of an export, whose chunks are larger than
   * patches.
   */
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

  private pickScene(): PickScene {
    this.updateWorldMatrix(true, true);
    const { shown: layers, ceiling, matrixWorld: toWorld } = this;
    const { families } = this.compiler;
    const isLowered = (name: string, at: Vec3): boolean => {
      const family = families.find((each) => each.name === name && followsGround(each));
      return (
        family !== undefined && slopeUnder(new SlopeField(layers, families, boxOfCell(at)), family, at) !== undefined
      );
    };
    return { patches: this.patches.values(), layers, cellSize: this.project.cellSize, ceiling, toWorld, isLowered };
  }

  private tracked(): TrackedLevel {
    const { project, level, ceiling } = this;
    return { project, assets: this.assetsOf(project), level, ceiling, ao: this.ao ?? project.bake?.ao };
  }

  private followSettings(): void {
    const [tracked, compiler] = [this.tracked(), this.compiler];
    const chunks = this.tracker.follow(tracked);
    if (!chunks) return;
    if (this.compiler !== compiler) this.materials.dispose();
    this.materials.fitTo(this.project.cellSize);
    for (const atlas of tracked.assets.atlases.values()) this.atlases.add(atlas);
    // A patch that is still needed stays visible until its new mesh is ready, unless it belongs to another level.
    const needed = new Set(this.level.file === this.shownFile ? chunks.map(chunkName) : []);
    for (const name of [...this.patches.keys()]) if (!needed.has(name)) this.drop(name);
    this.shownFile = this.level.file;
    for (const chunk of chunks) this.queue.add(chunk);
  }

  private keepAtlases(kept: readonly Atlas[]): void {
    for (const atlas of this.atlases) {
      if (kept.includes(atlas)) continue;
      disposeTextures(atlas);
      this.atlases.delete(atlas);
    }
  }

  private remesh(chunk: Chunk): void {
    const resolved = this.compiler.resolve(this.shown, chunk, this.level.seed, this.ceiling);
    const patch = makePatch(chunk, this.compiler, resolved, this.materials);
    this.drop(chunkName(chunk));
    if (patch.meshes.length + patch.missing.length > 0) this.patches.set(chunkName(chunk), patch);
    for (const mesh of patch.meshes) {
      if (this.compiler.families.find(({ name }) => name === mesh.name)?.shadows === "off") mesh.castShadow = false;
      if (this.atlases.size > 0) mesh.onBeforeRender = (renderer) => this.suit(renderer);
      this.add(mesh);
    }
  }

  /** Atlases would be white in a renderer that ignores their shader, so the level is meshed again with plain textures. */
  private suit(renderer: object): void {
    if (this.materials.plainSlices || !this.materials.areIgnoredBy(renderer)) return;
    this.materials.plainSlices = new PlainSlices();
    this.remeshAll();
  }

  private remeshAll(): void {
    for (const { chunk } of this.patches.values()) this.queue.add(chunk);
  }

  private drop(name: string): void {
    for (const mesh of this.patches.get(name)?.meshes ?? []) freeMesh(mesh);
    this.patches.delete(name);
    this.revision++;
  }
}
