import { errorIn } from "../../../base/problem.ts";
import type { Vec3 } from "../../../base/space.ts";
import { mapVec3 } from "../../../base/space.ts";
import type { Attributes } from "./cursor.ts";
import { Cursor } from "./cursor.ts";
import type { Pose } from "./pose.ts";
import { poseFrom, UNMOVED } from "./pose.ts";

export interface VoxModel {
  size: Vec3;
  /** Each voxel takes four bytes: x, y, z and a colour index that counts from 1. */
  voxels: Uint8Array;
}

/** A transform, group or shape node. Fields that its kind does not have hold values that have no effect. */
interface VoxNode {
  hidden: boolean;
  children: number[];
  pose: Pose;
  /** The number of the node's layer, which is negative if it has none. */
  layer: number;
  model?: number;
}

/** A parsed file, still in MagicaVoxel's own axes, in which Z is up. */
export interface VoxFile {
  models: VoxModel[];
  nodes: Map<number, VoxNode>;
  layers: Map<number, { name?: string; hidden: boolean }>;
  /** The first entry is the colour with index 1. */
  palette: string[];
  /** Whether anything has more than one animation frame. Only the first frame is read. */
  animated: boolean;
}

const VERSIONS = [150, 200];
const isHidden = (attributes: Attributes): boolean => attributes.get("_hidden") === "1";

export function parseVox(path: string, bytes: Uint8Array): VoxFile {
  const whole = new Cursor(path, bytes);
  if (bytes.length < 4 || whole.text(4) !== "VOX ") {
    throw errorIn(
      path,
      "wrong-input",
      'it does not start with "VOX ", so it is no MagicaVoxel file. Save it from MagicaVoxel.',
    );
  }
  const version = whole.int();
  if (!VERSIONS.includes(version)) {
    throw errorIn(
      path,
      "unsupported-format",
      `it is of version ${version}, not ${VERSIONS.join(" or ")}. Save it from MagicaVoxel 0.99.`,
    );
  }
  const main = nextChunk(whole);
  if (main.id !== "MAIN") throw whole.fault("there has been no MAIN chunk");

  const file: VoxFile = { models: [], nodes: new Map(), layers: new Map(), palette: defaultPalette(), animated: false };
  let size: Vec3 | undefined;
  while (!main.children.done) {
    const { id, content } = nextChunk(main.children);
    if (id === "SIZE") size = mapVec3(() => content.int());
    else if (id === "XYZI") {
      file.models.push(readModel(content, size));
      size = undefined;
    } else if (id === "RGBA") file.palette = paletteFrom(content.bytes(255 * 4));
    else if (id === "LAYR") {
      const [number, attributes] = [content.int(), content.attributes()];
      file.layers.set(number, { name: attributes.get("_name"), hidden: isHidden(attributes) });
    } else if (id in NODES) {
      const [number, attributes] = [content.int(), content.attributes()];
      if (file.nodes.has(number)) throw content.fault(`there is a second node ${number}`);
      const { frames = 1, ...own } = NODES[id](content);
      file.nodes.set(number, { hidden: isHidden(attributes), children: [], pose: UNMOVED, layer: -1, ...own });
      file.animated ||= frames > 1;
    }
  }
  // In old files without a scene graph, several models are the frames of one animation.
  file.animated ||= file.nodes.size === 0 && file.models.length > 1;
  return file;
}

function nextChunk(from: Cursor): { id: string; content: Cursor; children: Cursor } {
  const [id, contentLength, childrenLength] = [from.text(4), from.int(), from.int()];
  return { id, content: from.part(contentLength), children: from.part(childrenLength) };
}

function readModel(content: Cursor, size: Vec3 | undefined): VoxModel {
  if (!size) throw content.fault("a model has no size");
  const voxels = content.bytes(content.int() * 4);
  for (let at = 0; at < voxels.length; at += 4) {
    if (voxels[at] >= size[0] || voxels[at + 1] >= size[1] || voxels[at + 2] >= size[2]) {
      throw content.fault(`voxel (${voxels.subarray(at, at + 3).join(", ")}) is outside its ${size.join(" x ")} model`);
    }
  }
  return { size, voxels };
}

/** For each kind of node chunk, a reader for what follows the node's number and attributes. */
const NODES: Record<string, (content: Cursor) => Partial<VoxNode> & { frames?: number }> = {
  nTRN(content) {
    const [child, _reserved, layer] = [content.int(), content.int(), content.int()];
    const frames = content.list(() => content.attributes());
    const pose = poseFrom(frames[0]?.get("_r"), frames[0]?.get("_t"));
    if (!pose) throw content.fault("a node's rotation or translation makes no sense");
    return { children: [child], layer, pose, frames: frames.length };
  },
  nGRP: (content) => ({ children: content.list(() => content.int()) }),
  nSHP(content) {
    const frames = content.list(() => ({ model: content.int(), attributes: content.attributes() }));
    return { model: frames[0]?.model, frames: frames.length };
  },
};

const hex = (channels: Iterable<number>): string =>
  `#${Array.from(channels, (value) => value.toString(16).padStart(2, "0")).join("")}`;

/** Reads an RGBA chunk as `#rrggbb` for colour indices 1 to 255. MagicaVoxel ignores the alpha. */
export function paletteFrom(rgba: Uint8Array): string[] {
  return Array.from({ length: 255 }, (_, index) => hex(rgba.subarray(index * 4, index * 4 + 3)));
}

/**
 * MagicaVoxel's default palette has the web-safe colours from white down, without black. Ramps of red, green, blue and
 * grey follow, in the steps between the web-safe ones.
 */
export function defaultPalette(): string[] {
  const steps = Array.from({ length: 16 }, (_, step) => 0xff - step * 0x11);
  const safe = steps.filter((value) => value % 0x33 === 0);
  const between = steps.filter((value) => value % 0x33 !== 0);
  const cube = safe.flatMap((red) => safe.flatMap((green) => safe.map((blue) => [red, green, blue])));
  const ramps = ["r", "g", "b", "rgb"].flatMap((lit) =>
    between.map((value) => [..."rgb"].map((channel) => (lit.includes(channel) ? value : 0))),
  );
  return [...cube.slice(0, -1), ...ramps].map(hex);
}
