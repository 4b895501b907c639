import { Color, Group, type Material, type Mesh, Vector2, Vector3, Vector4 } from "three";
import { getOrInsert } from "../../../base/collections.ts";
import { type Box, growBox, mapVec3 } from "../../../base/space.ts";
import { LevelTracker, type TrackedLevel } from "../../../compile/level-tracker.ts";
import { rememberedBoundsOf } from "../../../compile/remembered-bounds.ts";
import { type Neighbour, neighboursOf } from "../../../compile/world.ts";
import { type Chunk, chunkName, chunksIn } from "../../../model/chunks.ts";
import type { Level } from "../../../model/level.ts";
import { Materials } from "../../../render/three/convert.ts";
import { freeMesh, makePatch, PATCH_SIZE } from "../../../render/three/patch.ts";
import { toUnits } from "../../../resolve/entities/entity-space.ts";
import type { Editor } from "../../core/editor.ts";
import { Marks } from "../entities/marks.ts";
import { labelOf } from "../entities/pictures.ts";
import { markAt } from "../entities/stamps.ts";
import { drawsPlainly } from "../plain-drawing.ts";

/** A neighbour is shown this many cells beyond the open level's edge, where it has faded away. */
const STRIP = 32;

const UNIFORMS = {
  /** The open level's west, north, east and south edges, in cells. */
  ownEdges: { value: new Vector4() },
  cellsPerMetre: { value: new Vector2() },
  /** In sRGB, as the picture is by then. */
  backdrop: { value: new Color() },
};

const DIMMING = `
vec2 beyond = max(ownEdges.xy - onGround, onGround - ownEdges.zw);
float away = length(max(beyond, 0.0)) / ${STRIP}.0;
if (max(beyond.x, beyond.y) < -0.25 || away > 1.0) discard;
vec3 greyed = mix(gl_FragColor.rgb, vec3(dot(gl_FragColor.rgb, vec3(0.3, 0.55, 0.15))), 0.3) * 0.86;
gl_FragColor.rgb = mix(greyed, backdrop, mix(0.3, 1.0, smoothstep(0.6, 1.0, away)));`;

const dimmed = new WeakSet<Material>();

/** Makes a material pale, fade into the background, and leave the open level's own ground alone. */
function dim(material: Material): void {
  if (dimmed.has(material)) return;
  dimmed.add(material);
  const [before, key] = [material.onBeforeCompile, material.customProgramCacheKey()];
  material.customProgramCacheKey = () => `dimmed ${key}`;
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    Object.assign(shader.uniforms, UNIFORMS);
    shader.vertexShader = `uniform vec2 cellsPerMetre; varying vec2 onGround;\n${shader.vertexShader}`.replace(
      "#include <fog_vertex>",
      "$&\nonGround = (modelMatrix * vec4(position, 1.0)).xz * cellsPerMetre;",
    );
    shader.fragmentShader =
      `uniform vec4 ownEdges; uniform vec3 backdrop; varying vec2 onGround;\n${shader.fragmentShader}`.replace(
        "#include <fog_fragment>",
        `$&${DIMMING}`,
      );
  };
}

const overlapOf = (a: Box, b: Box): Box => ({
  min: mapVec3((axis) => Math.max(a.min[axis], b.min[axis])),
  max: mapVec3((axis) => Math.min(a.max[axis], b.max[axis])),
});

const liesWithin = (box: Box, outer: Box): boolean =>
  [0, 2].every((axis) => box.min[axis] >= outer.min[axis] && box.max[axis] <= outer.max[axis]);

/** The patches of a neighbour that reach into the strip around the open level, whose bounds are `own`. */
export function patchesInStrip({ offset, bounds }: Neighbour, own: Box): Chunk[] {
  const inTheirCells = ({ min, max }: Box): Box => ({
    min: mapVec3((axis) => min[axis] - offset[axis]),
    max: mapVec3((axis) => max[axis] - offset[axis]),
  });
  const [strip, hole] = [overlapOf(bounds, growBox(own, STRIP)), own].map(inTheirCells);
  return chunksIn(strip, PATCH_SIZE).filter(({ x, z, size }) => {
    const patch: Box = { min: [x * size, 0, z * size], max: [(x + 1) * size, 0, (z + 1) * size] };
    return !liesWithin(overlapOf(patch, strip), hole);
  });
}

/** The meshes of one neighbour. */
class Strip extends Group {
  readonly waiting = new Map<string, Chunk>();
  private readonly tracker: LevelTracker;
  private readonly materials = new Materials();
  private readonly made = new Map<string, Mesh[]>();
  private tracked: TrackedLevel;

  constructor(tracked: TrackedLevel) {
    super();
    this.tracked = tracked;
    this.tracker = new LevelTracker(tracked, PATCH_SIZE, (chunk) => this.drop(chunkName(chunk)), {
      viewer: "instancing",
    });
  }

  follow(tracked: TrackedLevel, patches: readonly Chunk[]): void {
    this.tracked = tracked;
    const { compiler } = this.tracker;
    const isRedrawn = this.materials.drawPlainly(drawsPlainly.peek());
    const isAllStale = this.tracker.follow(tracked) !== undefined || isRedrawn;
    if (compiler !== this.tracker.compiler) this.materials.dispose();
    this.materials.fitTo(tracked.project.cellSize);
    const wanted = new Map(patches.map((patch) => [chunkName(patch), patch]));
    for (const name of [...this.made.keys()]) if (isAllStale || !wanted.has(name)) this.drop(name);
    this.waiting.clear();
    for (const [name, patch] of wanted) if (!this.made.has(name)) this.waiting.set(name, patch);
  }

  meshNext(): void {
    const [[name, chunk]] = this.waiting;
    const { compiler, shown } = this.tracker;
    const resolved = compiler.resolve(shown, chunk, this.tracked.level.seed, this.tracked.ceiling);
    const { meshes } = makePatch(chunk, compiler, resolved, this.materials);
    for (const mesh of meshes) {
      dim(mesh.material as Material);
      this.add(Object.assign(mesh, { castShadow: false }));
    }
    this.made.set(name, meshes);
    this.waiting.delete(name);
  }

  free(): void {
    this.tracker.stop();
    for (const name of [...this.made.keys()]) this.drop(name);
    this.materials.dispose();
  }

  private drop(name: string): void {
    for (const mesh of this.made.get(name) ?? []) freeMesh(mesh);
    this.made.delete(name);
  }
}

/** Shows the levels that touch the open one on the world map, dimmed and with their names. Nothing picks them. */
export class Neighbours3D extends Group {
  readonly names = new Marks();
  private readonly strips = new Map<Level, Strip>();

  constructor() {
    super();
    this.add(this.names);
  }

  /** Sets the colour into which the neighbours fade. */
  fadeTo(color: Color): void {
    UNIFORMS.backdrop.value.copyLinearToSRGB(color);
  }

  /** Finds the neighbours anew. `mesh` then makes what is missing of them. */
  follow({ project, assets, level }: Editor, ceiling: number): void {
    const found = level.kind === "3d" ? neighboursOf(level, project.levels, rememberedBoundsOf) : [];
    for (const [other, strip] of this.strips) {
      if (found.some((neighbour) => neighbour.level === other)) continue;
      strip.removeFromParent().free();
      this.strips.delete(other);
    }
    const names = found.flatMap((neighbour) => {
      const own = rememberedBoundsOf(level) as Box;
      UNIFORMS.ownEdges.value.set(own.min[0], own.min[2], own.max[0], own.max[2]);
      UNIFORMS.cellsPerMetre.value.set(1 / project.cellSize[0], 1 / project.cellSize[2]);
      const tracked = { project, assets, level: neighbour.level, ceiling: ceiling - neighbour.offset[1] };
      const strip = getOrInsert(this.strips, neighbour.level, () => new Strip(tracked));
      const patches = patchesInStrip(neighbour, own);
      strip.position.set(...toUnits(neighbour.offset, project.cellSize));
      strip.follow(tracked, patches);
      this.add(strip);
      const { min, max } = overlapOf(neighbour.bounds, growBox(own, STRIP / 2));
      const middle = mapVec3((axis) => (axis === 1 ? neighbour.offset[1] + 1 : (min[axis] + max[axis]) / 2));
      const place = new Vector3(...toUnits(middle, project.cellSize));
      return patches.length > 0 ? markAt(labelOf(neighbour.level.name, "strong"), place) : [];
    });
    this.names.put("", names);
  }

  /** Meshes until a time by `performance.now`, and returns whether all is done. */
  mesh(deadline: number): boolean {
    for (const strip of this.strips.values()) {
      while (strip.waiting.size > 0) {
        if (performance.now() >= deadline) return false;
        strip.meshNext();
      }
    }
    return true;
  }
}
