import {
  BufferGeometry,
  CanvasTexture,
  Color,
  Float32BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  SRGBColorSpace,
} from "three";
import type { Shape } from "../../assets/kits/kit.ts";
import { getOrInsert, lazy } from "../../base/collections.ts";
import { contains, mapVec3, type Vec3 } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import { ALL_AROUND } from "../../model/mask.ts";
import type { LevelObject } from "../../render/three/level-object.ts";
import { blankCanvas } from "../canvas.ts";
import { Overlay } from "./overlay.ts";

const [HAS_SHAPE, LACKS_SHAPE] = [new Color("#b8ffb0"), new Color("#ff5a4d")];
const SLOT = 64;

/** A sheet of the numbers 0 to 255, sixteen to a row, each white on a dark plate so that a colour can tint it. */
const material = lazy(() => {
  const pen = blankCanvas([SLOT * 16, SLOT * 16]);
  Object.assign(pen, { font: "bold 29px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (let mask = 0; mask < 256; mask++) {
    const [x, y] = [(mask % 16) * SLOT, (mask >> 4) * SLOT];
    pen.fillStyle = "#3d3d3d";
    pen.beginPath();
    pen.roundRect(x + 2, y + 12, SLOT - 4, SLOT - 24, 10);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(String(mask), x + SLOT / 2, y + SLOT / 2 + 2, SLOT - 10);
  }
  const map = Object.assign(new CanvasTexture(pen.canvas), { colorSpace: SRGBColorSpace, anisotropy: 8, flipY: false });
  return new MeshBasicMaterial({
    map,
    vertexColors: true,
    alphaTest: 0.5,
    polygonOffset: true,
    polygonOffsetFactor: -2,
  });
});

/** The way out of a face, and the ways right and down on it. */
type Face = [out: Vec3, right: Vec3, down: Vec3];
const TOP: Face = [
  [0, 1, 0],
  [1, 0, 0],
  [0, 0, 1],
];
const WALLS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
].map(
  ([x, z]): Face => [
    [x, 0, z],
    [z, 0, -x],
    [0, -1, 0],
  ],
);
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [0, 0],
  [1, 1],
  [1, 0],
];

class Labels {
  readonly position: number[] = [];
  readonly uv: number[] = [];
  readonly color: number[] = [];

  add(middle: Vec3, [, right, down]: Face, mask: number, color: Color): void {
    // Cells with all eight neighbours are the most and matter least.
    const size = mask === ALL_AROUND && color === HAS_SHAPE ? 0.45 : 0.85;
    for (const [u, v] of CORNERS) {
      this.position.push(
        ...mapVec3((axis) => middle[axis] + (right[axis] * (u - 0.5) + down[axis] * (v - 0.5)) * size),
      );
      this.uv.push(((mask % 16) + u) / 16, ((mask >> 4) + v) / 16);
      this.color.push(color.r, color.g, color.b);
    }
  }

  toMesh(): Mesh {
    const geometry = new BufferGeometry();
    for (const name of ["position", "uv", "color"] as const)
      geometry.setAttribute(name, new Float32BufferAttribute(this[name], name === "uv" ? 2 : 3));
    return new Mesh(geometry, material());
  }
}

/** Each cell's mask, on its top or, if that is covered, on its open sides. It is in cells. */
export function maskOverlay(view: LevelObject): Overlay {
  const heights = new Map<Shape, number>();
  return new Overlay((chunk) => {
    const { spans, missing: gaps } = view.compiler.resolve(view.shown, chunk, view.level.seed, view.ceiling);
    const lacking = new Set(gaps.map(({ at }) => at.join()));
    const labels = new Labels();
    for (const { box, tiling } of spans) {
      const { indexer: frame, placements, masks } = tiling;
      placements.forEach((layer, layerIndex) => {
        layer.forEach((id, index) => {
          const shape = view.compiler.autotiler.placements[id]?.shape;
          const at = shape && frame.position(index);
          if (!shape || !at || !contains(box, at)) return;
          const isOpen = ([out]: Face): boolean =>
            placements.every(
              (each) => each[index + frame.strides[0] * out[0] + out[1] + frame.strides[2] * out[2]] === 0,
            );
          const height = shape.ornament ? 1 : getOrInsert(heights, shape, () => boundsOf(shape.mesh()).max[1]);
          for (const face of isOpen(TOP) ? [TOP] : WALLS.filter(isOpen)) {
            const middle = mapVec3(
              (axis) => at[axis] + (axis === 1 && face === TOP ? height + 0.02 : 0.5 + face[0][axis] * 0.51),
            );
            labels.add(middle, face, masks[layerIndex][index], lacking.has(at.join()) ? LACKS_SHAPE : HAS_SHAPE);
          }
        });
      });
    }
    return [labels.toMesh()];
  });
}
