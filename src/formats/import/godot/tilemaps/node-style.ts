/** Reads how a 2D node is drawn, with all that it inherits from the nodes above it, as the style of a layer. */

import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { withoutUndefined } from "../../../../base/collections.ts";
import type { Vec2 } from "../../../../base/space.ts";
import { toDegrees } from "../../../../geometry/rotation.ts";
import { within } from "../../affine.ts";
import type { MapLayer } from "../../maps/tile-map.ts";
import { IDENTITY } from "../fields.ts";
import { transform2D } from "../scenes/node-transforms.ts";
import type { TreeNode } from "../scenes/tree-node.ts";
import { colorText } from "../scripts/colors.ts";
import { plainValue, WHITE } from "./tile-data.ts";
import { type SourceReader, unless } from "./tile-source.ts";

/** A child of one of these node types inherits nothing from the nodes above. */
const NOT_ON_THE_CANVAS = /^(Node|CanvasLayer|ParallaxBackground|(Sub)?Viewport|Window|Spatial|\w+3D)$/;
/** The `layer` that each kind of canvas layer has by default. */
const CANVAS_LAYERS = new Map([
  ["CanvasLayer", 1],
  ["ParallaxBackground", -100],
]);
const MAX_Z = 4096;

/** What a node has besides its own properties: one of a TileMap's layers, or a sprite's picture. */
export interface NodePart {
  /** Where the part lies in the node. */
  place?: Affine;
  modulate?: readonly number[];
  zIndex?: number;
}

export const movedBy = ([x, y]: Vec2): Affine => [IDENTITY[0], IDENTITY[1], IDENTITY[2], [x, y, 0]];

/** The node, and those above it from which it takes its place and its colour. */
export function canvasLineage(node: TreeNode): TreeNode[] {
  const lineage = node.lineage();
  const end = lineage.findIndex(
    ({ type }, index) => NOT_ON_THE_CANVAS.test(type) || (index > 0 && lineage[index - 1].properties.flag("top_level")),
  );
  return end < 0 ? lineage : lineage.slice(0, end);
}

export const parallaxNodeOf = (node: TreeNode): TreeNode | undefined =>
  canvasLineage(node).find(({ type }) => type === "Parallax2D" || type === "ParallaxLayer");

/** How far apart the copies of a node lie that its parallax node draws. It is 0 on an axis that has none. */
export function repeatOf(node: TreeNode): Vec2 {
  const parallax = parallaxNodeOf(node)?.properties;
  return parallax?.vec2("repeat_size", parallax.vec2("motion_mirroring", [0, 0])) ?? [0, 0];
}

const canvasLayerOf = (node: TreeNode): TreeNode | undefined =>
  node.lineage().find(({ type }) => CANVAS_LAYERS.has(type));

function ownPlace({ type, properties }: TreeNode): Affine {
  const [x, y, z, [left, top]] = transform2D(properties);
  if (type === "Parallax2D") return [x, y, z, [...properties.vec2("scroll_offset", [0, 0]), 0]];
  // A Control's position is given by the offsets of its edges, which Godot 3 calls margins.
  const edge = (side: string): number => properties.number(`offset_${side}`, properties.number(`margin_${side}`, 0));
  const [right, down] = properties.vec2(CANVAS_LAYERS.has(type) ? "offset" : "motion_offset", [
    edge("left"),
    edge("top"),
  ]);
  return [x, y, z, [left + right, top + down, 0]];
}

/** The transform from a node's own pixels to the scene's. */
export function placeOf(node: TreeNode, part: Affine = IDENTITY): Affine {
  const nodes = [...canvasLineage(node), canvasLayerOf(node) ?? []].flat();
  return nodes.reduce((inner, each) => within(ownPlace(each), inner), part);
}

/** A canvas layer stands still on the screen, unless it follows the viewport or has parallax layers. */
function parallaxOf(node: TreeNode): Vec2 {
  const [own, canvas] = [parallaxNodeOf(node), canvasLayerOf(node)];
  if (!own) return !canvas || canvas.properties.flag("follow_viewport_enabled") ? [1, 1] : [0, 0];
  const [x, y] = own.properties.vec2(own.type === "Parallax2D" ? "scroll_scale" : "motion_scale", [1, 1]);
  const [across, down] = canvas?.properties.vec2("scroll_base_scale", [1, 1]) ?? [1, 1];
  return [x * across, y * down];
}

/** Canvas layers lie behind or before all else, so theirs are given the outer half of the range. */
function zIndexOf(node: TreeNode, own = 0): number {
  const lineage = canvasLineage(node);
  const last = lineage.findIndex(({ properties }) => !properties.flag("z_as_relative", true));
  const counted = last < 0 ? lineage : lineage.slice(0, last + 1);
  const canvas = canvasLayerOf(node);
  const layer = canvas?.properties.number("layer", CANVAS_LAYERS.get(canvas.type)) ?? 0;
  const z = counted.reduce((sum, { properties }) => sum + properties.number("z_index", 0), own);
  return Math.max(-MAX_Z, Math.min(MAX_Z, Math.round(z + layer + (Math.sign(layer) * MAX_Z) / 2)));
}

/** Godot keeps only about seven digits, so 90 degrees may come back as 90.000003. */
const tidy = (value: number): number => Number(value.toFixed(4)) + 0;

/** `isSmooth` is the default of the scene's Godot project, if it has one. */
export async function styleOfNode(
  reader: SourceReader,
  node: TreeNode,
  part: NodePart,
  isSmooth: boolean | undefined,
): Promise<Pick<MapLayer, "offset" | "opacity" | "style">> {
  const { context } = reader;
  const { name, properties } = node;
  const lineage = canvasLineage(node);
  if (properties.has("script")) context.noteUnsupported("script", name);

  const [[xx, xy], [yx, yy], , [left, top]] = placeOf(node, part.place);
  // A node that is mirrored from left to right is read so, and not as one that is upside down and turned.
  const width = Math.hypot(xx, xy) * (xx * yy < xy * yx && xx < 0 ? -1 : 1);
  const angle = Math.atan2(xy / width, xx / width) || 0;
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  if (tidy(yx * cosine + yy * sine) !== 0) context.noteUnsupported("skew", name);

  const colours = [
    part.modulate ?? WHITE,
    properties.numbers("self_modulate", WHITE),
    ...lineage.map((each) => each.properties.numbers("modulate", WHITE)),
  ];
  const colour = WHITE.map((_, channel) => colours.reduce((product, each) => product * each[channel], 1));
  if (colour.some((channel) => channel > 1)) context.noteUnsupported("glow", name);

  const parallax = parallaxNodeOf(node);
  const isGodot3Parallax = parallax?.documentOf("motion_scale")?.godot === 3;
  if (parallax?.properties.vec2("autoscroll", [0, 0]).some(Boolean)) context.noteUnsupported("autoscroll", name);

  const material = lineage.find((each) => !each.properties.flag("use_parent_material"))?.reference("material");
  // The even filters are the linear ones, and 0 is the parent's.
  const filter = lineage.map((each) => each.properties.number("texture_filter", 0)).find(Boolean);
  const data = properties
    .keys()
    .filter((key) => /^metadata\/[^_]/.test(key))
    .map((key) => [key.slice("metadata/".length), plainValue(properties.get(key) ?? null)]);
  return {
    offset: [tidy(left), tidy(top)],
    opacity: Math.max(0, Math.min(1, colour[3])),
    style: withoutUndefined({
      scale: unless<Vec2>([tidy(width), tidy(yy * cosine - yx * sine)], [1, 1]),
      rotation: unless(tidy(toDegrees(angle)), 0),
      tint: unless(colorText(colour.slice(0, 3)), "#ffffff"),
      parallax: unless(parallaxOf(node), [1, 1]),
      // Godot 3 measured parallax from the centre of the view, as a layer does by default.
      parallaxFrom: (unless(parallaxOf(node), [1, 1]) && !isGodot3Parallax && "corner") || undefined,
      zIndex: unless(zIndexOf(node, part.zIndex), 0),
      smooth: filter === undefined ? isSmooth : filter % 2 === 0,
      material: material && (await reader.material(material.document, material.value)),
      data: data.length > 0 ? Object.fromEntries(data) : undefined,
    }),
  };
}
