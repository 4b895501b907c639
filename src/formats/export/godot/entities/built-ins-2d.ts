import type { Vec2, Vec3 } from "../../../../base/space.ts";
import { color, dictionary, real, type SceneText, vector2 } from "../text.ts";
import {
  type BuiltInSource,
  curveNumbers,
  DOORS,
  rangeOf,
  type StockNode,
  type StockNodes,
  soundProperties,
  TRIGGERS,
} from "./built-ins.ts";

/** How bright a 2D light is at each share of its range. It changes evenly in between. */
export const LIGHT_FALLOFF: readonly (readonly [share: number, brightness: number])[] = [
  [0, 1],
  [0.25, 0.8],
  [0.5, 0.4],
  [0.75, 0.11],
  [1, 0],
];

/** The radius of a light's texture, in pixels. */
const GLOW_RADIUS = 256;
const RADIAL = "1";

/** A PointLight2D shines only where its texture is bright. This one is made by Godot, so it needs no file. */
function glow(scene: SceneText): string {
  const gradient = scene.sharedInternal("Gradient", {
    offsets: `PackedFloat32Array(${LIGHT_FALLOFF.map(([share]) => share).join(", ")})`,
    colors: `PackedColorArray(${LIGHT_FALLOFF.flatMap(([, brightness]) => [1, 1, 1, brightness]).join(", ")})`,
  });
  return scene.sharedInternal("GradientTexture2D", {
    gradient,
    width: String(2 * GLOW_RADIUS),
    height: String(2 * GLOW_RADIUS),
    fill: RADIAL,
    fill_from: vector2([0.5, 0.5]),
    fill_to: vector2([1, 0.5]),
  });
}

const inPixels = ([x, y]: Vec2, extent: Vec3): Vec2 => [x * extent[0], y * extent[2]];

function area({ values, extent, scene }: BuiltInSource, group: string): StockNode {
  const size = vector2(inPixels(values.size as unknown as Vec2, extent));
  return { type: "Area2D", group, shape: { shape: scene.sharedInternal("RectangleShape2D", { size }) } };
}

export const STOCK_NODES_2D: StockNodes = {
  marker: () => ({ type: "Marker2D" }),
  light: (source) => ({
    type: "PointLight2D",
    properties: {
      color: color(source.values.color as string),
      energy: real(source.values.energy as number),
      shadow_enabled: source.values.shadows ? "true" : undefined,
      texture: glow(source.scene),
      texture_scale: real(rangeOf(source) / GLOW_RADIUS),
    },
  }),
  trigger: (source) => area(source, TRIGGERS),
  door: (source) => area(source, DOORS),
  path({ values, extent, scene }) {
    const given = (values.points as unknown as Vec2[]).map((point) => inPixels(point, extent));
    // A Curve2D cannot be closed, so it ends with its first point again.
    const points = values.closed && given.length > 1 ? [...given, given[0]] : given;
    const curve = scene.sharedInternal("Curve2D", {
      _data: dictionary({ points: `PackedVector2Array(${curveNumbers(points)})` }),
      point_count: String(points.length),
    });
    return { type: "Path2D", properties: { curve } };
  },
  sound: (source) => ({ type: "AudioStreamPlayer2D", properties: soundProperties(source) }),
};
