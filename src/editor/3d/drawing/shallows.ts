import { BufferAttribute, BufferGeometry, Mesh, MeshLambertMaterial, type Vector3 } from "three";
import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { BoxIndexer } from "../../../base/box-indexer.ts";
import type { Layer } from "../../../model/layer.ts";

/** How many cells from the shore the sand reaches. It lies too deep to be seen by then. */
const REACH = 15;
/** It is drawn in a square of this many cells around the view's target, which moves in steps. */
const WIDTH = 320;
const STEP = 32;

/** The land at the sea's height, and where it is looked at from. */
export interface Shore {
  layers: readonly Layer[];
  families: readonly LoadedFamily[];
  /** It changes whenever the cells do. */
  revision: number;
  /** The floor in which the sea lies, and the view's target, in cells. */
  floor: number;
  target: Vector3;
}

/** The sand that slopes away from the shores, as godot/play/shallows.gd makes it. It is in cells, from the sea's height. */
export class Shallows extends Mesh<BufferGeometry, MeshLambertMaterial> {
  private followed = "";
  private drawn = { place: "", land: new Int32Array(0) };

  constructor() {
    super(new BufferGeometry(), new MeshLambertMaterial());
    this.receiveShadow = true;
  }

  /** It is made again only if the land in the sea's own floor has changed. */
  follow({ layers, families, revision, floor, target }: Shore): void {
    const [west, north] = [target.x, target.z].map((at) => Math.round(at / STEP) * STEP - WIDTH / 2);
    const place = `${west} ${north}`;
    if (this.followed === `${place} ${floor} ${revision}`) return;
    this.followed = `${place} ${floor} ${revision}`;

    const indexer = new BoxIndexer({ min: [west, floor, north], max: [west + WIDTH, floor + 1, north + WIDTH] });
    const land = new Int32Array(indexer.length);
    for (const layer of layers) {
      const isSolid = Uint8Array.from(layer.palette, (cell) =>
        Number(families.find(({ name }) => name === cell?.family)?.collision === "solid"),
      );
      if (!isSolid.includes(1)) continue;
      const found = layer.columns(indexer).allBitsInTable(isSolid);
      for (let i = 0; i < land.length; i++) land[i] |= found[i];
    }
    if (this.drawn.place === place && this.drawn.land.every((bit, i) => bit === land[i])) return;
    this.drawn = { place, land };
    this.geometry.dispose();
    this.geometry = sandOf(distancesFrom(land), west, north);
  }
}

/** Gives each cell its distance from land, in one sweep forward and one back. The outermost cells are left out. */
function distancesFrom(land: Int32Array): Float32Array {
  const distances = new Float32Array(land.length).map((_, i) => (land[i] ? 0 : REACH));
  for (const way of [1, -1]) {
    for (let step = WIDTH + 1; step < land.length - WIDTH - 1; step++) {
      const i = way > 0 ? step : land.length - 1 - step;
      if (i % WIDTH === 0 || i % WIDTH === WIDTH - 1) continue;
      const before = i - way * WIDTH;
      const straight = Math.min(distances[i - way], distances[before]) + 1;
      const diagonal = Math.min(distances[before - 1], distances[before + 1]) + Math.SQRT2;
      distances[i] = Math.min(distances[i], straight, diagonal);
    }
  }
  return distances;
}

/** The sand falls away faster in some places than in others. */
function depthAt(fromLand: number, x: number, z: number): number {
  const out = fromLand * (1 + 0.2 * Math.sin(x * 0.43 + 2 * Math.sin(z * 0.31)));
  return 0.05 + 0.19 * Math.max(out - 0.45, 0);
}

function sandOf(distances: Float32Array, west: number, north: number): BufferGeometry {
  const positions: number[] = [];
  for (let i = 0; i < distances.length - WIDTH - 1; i++) {
    const sum = distances[i] + distances[i + 1] + distances[i + WIDTH] + distances[i + WIDTH + 1];
    if (sum === 0 || sum === 4 * REACH || i % WIDTH === WIDTH - 1) continue;
    for (const corner of [i, i + WIDTH, i + 1, i + 1, i + WIDTH, i + WIDTH + 1]) {
      const [x, z] = [west + (corner % WIDTH) + 0.5, north + Math.floor(corner / WIDTH) + 0.5];
      positions.push(x, -depthAt(distances[corner], x, z), z);
    }
  }
  const normals = new Float32Array(positions.length).map((_, i) => Number(i % 3 === 1));
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("normal", new BufferAttribute(normals, 3));
}
