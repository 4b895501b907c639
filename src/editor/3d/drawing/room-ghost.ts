import { Group, InstancedMesh, Matrix4, Vector3 } from "three";
import type { PackModel } from "../../../assets/packs/pack-model.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { growBox } from "../../../base/space.ts";
import { affineOf } from "../../../mesh/models/transform.ts";
import type { LayerCells } from "../../../model/layer.ts";
import type { LevelObject } from "../../../render/three/level-object.ts";
import { Look } from "../../../render/three/look.ts";
import type { PlacedModel } from "../../../resolve/models/placed-model.ts";
import { resolveRooms } from "../../../resolve/rooms/rooms.ts";
import { boundsOfChanges, type LayerChange } from "../../core/level-editing.ts";
import { layersAfter } from "../preview-placement.ts";
import { AS_GHOST } from "./ghost-material.ts";

/** More changed cells than this are shown only by their outline. */
const MAX_CELLS = 600;

const keyOf = ({ model, at, rotation, scale }: PlacedModel): string => `${model.type} ${at} ${rotation} ${scale}`;

/** Shows the pieces of rooms that some changes would add. It is measured in cells. */
export class RoomGhost extends Group {
  private readonly looks = new Map<PackModel, Look>();
  private madeFor: unknown;

  show(levelObject: LevelObject, changes: readonly LayerChange[]): void {
    const { compiler, shown, level, project } = levelObject;
    for (const mesh of this.children) (mesh as InstancedMesh).dispose();
    this.clear();
    if (this.madeFor !== compiler) {
      for (const look of this.looks.values()) look.dispose();
      this.looks.clear();
      this.madeFor = compiler;
    }
    const box = changes.length <= MAX_CELLS && boundsOfChanges(changes.filter(({ cell }) => cell));
    if (!box) return;
    const piecesOf = (layers: readonly LayerCells[]): PlacedModel[] =>
      resolveRooms(layers, compiler.families, growBox(box, 1), project.cellSize, level.seed).pieces;
    const there = new Set(piecesOf(shown).map(keyOf));
    const byModel = new Map<PackModel, PlacedModel[]>();
    for (const piece of piecesOf([...layersAfter(shown, changes).values()]))
      if (!there.has(keyOf(piece))) getOrInsert(byModel, piece.model, () => []).push(piece);
    this.scale.set(1, 1, 1).divide(new Vector3(...project.cellSize));
    for (const [model, pieces] of byModel) this.addCopies(model, pieces);
  }

  private addCopies(model: PackModel, pieces: readonly PlacedModel[]): void {
    const look = getOrInsert(this.looks, model, () => new Look(model.whole()));
    for (const { geometry, material } of look.parts) {
      material.setValues(AS_GHOST);
      const mesh = new InstancedMesh(geometry, material, pieces.length);
      for (const [index, piece] of pieces.entries()) {
        const [x, y, z, origin] = affineOf(piece).map((axis) => new Vector3(...axis));
        mesh.setMatrixAt(index, new Matrix4().makeBasis(x, y, z).setPosition(origin));
      }
      this.add(mesh);
    }
  }
}
