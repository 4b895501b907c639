import type { Vec3 } from "../../../../base/space.ts";
import { toUnits } from "../../../../resolve/entities/entity-space.ts";
import { color, dictionary, placedAt, real, vector3 } from "../text.ts";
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

/** With this model a sound fades evenly to nothing at its range, whatever the size of a cell. */
const ATTENUATION_DISABLED = "3";

function area({ values, extent, scene }: BuiltInSource, group: string): StockNode {
  const size = toUnits(values.size as unknown as Vec3, extent);
  const shape = scene.sharedInternal("BoxShape3D", { size: vector3(size) });
  return { type: "Area3D", group, shape: { transform: placedAt([0, size[1] / 2, 0]), shape } };
}

export const STOCK_NODES_3D: StockNodes = {
  marker: () => ({ type: "Marker3D" }),
  light(source) {
    const { values } = source;
    const range = real(rangeOf(source));
    const properties = {
      light_color: color(values.color as string),
      light_energy: real(values.energy as number),
      shadow_enabled: values.shadows ? "true" : undefined,
    };
    if (values.kind !== "spot") return { type: "OmniLight3D", properties: { ...properties, omni_range: range } };
    const spot = { spot_range: range, spot_angle: real(values.angle as number) };
    return { type: "SpotLight3D", properties: { ...properties, ...spot } };
  },
  trigger: (source) => area(source, TRIGGERS),
  door: (source) => area(source, DOORS),
  path({ values, extent, scene }) {
    const points = (values.points as unknown as Vec3[]).map((point) => toUnits(point, extent));
    const curve = scene.sharedInternal("Curve3D", {
      closed: values.closed && points.length > 1 ? "true" : undefined,
      _data: dictionary({
        points: `PackedVector3Array(${curveNumbers(points)})`,
        tilts: `PackedFloat32Array(${points.map(() => 0).join(", ")})`,
      }),
      point_count: String(points.length),
    });
    return { type: "Path3D", properties: { curve } };
  },
  sound: (source) => ({
    type: "AudioStreamPlayer3D",
    properties: { ...soundProperties(source), attenuation_model: ATTENUATION_DISABLED },
  }),
};
