import {
  type BufferGeometry,
  GreaterDepth,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
} from "three";
import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { LevelObject } from "../../../render/three/level-object.ts";
import { isReshaped, type Placement } from "../../../resolve/3d/autotiler.ts";
import { boundsOfChanges } from "../../core/level-editing.ts";
import type { ToolPreview } from "../../core/tools/tool.ts";
import { volumeOf } from "../../core/tools/tool-areas.ts";
import { previewPlacement } from "../preview-placement.ts";
import { BoxOutline, UNIT_CUBE } from "./box-outline.ts";
import { AS_GHOST, OVER_LEVEL } from "./ghost-material.ts";
import { RoomGhost } from "./room-ghost.ts";
import { partsOf, type ShapePart } from "./shape-models.ts";

/** A preview with more cells than this, or with larger bounds than that, is only its outline. */
const MAX_CELLS = 4000;
const MAX_VOLUME = 400_000;

const TO_BE_ERASED = new MeshBasicMaterial({ ...OVER_LEVEL, color: 0xff3b30, opacity: 0.5, depthWrite: false });

/** This is drawn only where something lies in front. */
const BURIED = new MeshBasicMaterial({ ...OVER_LEVEL, opacity: 0.3, depthWrite: false, depthFunc: GreaterDepth });

function ghostOf({ family, shape, turn }: Placement<LoadedFamily>, cellSize: Vec3): ShapePart[] {
  const parts = partsOf(family, shape, turn, cellSize);
  for (const { material } of parts) material.setValues(AS_GHOST);
  return parts;
}

/** Shows the very shapes that a click would add, and in red the cells that it would erase. It is measured in cells. */
export class Ghost extends Group {
  /** The shapes that are being shown, and their cells. */
  placements: ReturnType<typeof previewPlacement> = [];
  private readonly cells = new Group();
  private readonly rooms = new RoomGhost();
  private readonly outline = new BoxOutline(0xffffff, 0.05);
  private readonly parts = new Map<Placement<LoadedFamily>, ShapePart[]>();
  private madeFor: unknown;

  constructor() {
    super();
    this.add(this.cells, this.rooms, this.outline);
  }

  show(levelObject: LevelObject, { changes = [], outline, showsThrough }: ToolPreview): void {
    for (const mesh of this.cells.children) (mesh as InstancedMesh).dispose();
    this.cells.clear();
    this.placements = [];
    if (this.madeFor !== levelObject.compiler) {
      for (const { geometry } of [...this.parts.values()].flat()) geometry.dispose();
      this.parts.clear();
      this.madeFor = levelObject.compiler;
    }
    const bounds = boundsOfChanges(changes);
    const isLarge = bounds !== undefined && (changes.length > MAX_CELLS || volumeOf(bounds) > MAX_VOLUME);
    this.outline.show(outline ?? (isLarge || changes.length === 1 ? bounds : undefined));
    this.rooms.show(levelObject, isLarge ? [] : changes);
    if (isLarge) return;

    this.placements = previewPlacement(levelObject, changes);
    const byPlacement = new Map<Placement<LoadedFamily>, Vec3[]>();
    for (const { at, placement } of this.placements) getOrInsert(byPlacement, placement, () => []).push(at);
    for (const [placement, cells] of byPlacement) {
      for (const { geometry, material } of getOrInsert(this.parts, placement, () =>
        ghostOf(placement, levelObject.project.cellSize),
      )) {
        this.addCopies(geometry, material, cells);
        if (showsThrough && isReshaped(placement)) this.addCopies(geometry, BURIED, cells, -1);
      }
    }
    const refilled = new Set(this.placements.map(({ at }) => at.join()));
    this.addCopies(
      UNIT_CUBE,
      TO_BE_ERASED,
      changes.flatMap(({ at, cell }) => (cell || refilled.has(at.join()) ? [] : [at])),
    );
  }

  private addCopies(geometry: BufferGeometry, material: Material, cells: readonly Vec3[], renderOrder = 0): void {
    if (cells.length === 0) return;
    const mesh = new InstancedMesh(geometry, material, cells.length);
    for (const [index, at] of cells.entries()) mesh.setMatrixAt(index, new Matrix4().makeTranslation(...at));
    this.cells.add(Object.assign(mesh, { renderOrder }));
  }
}
