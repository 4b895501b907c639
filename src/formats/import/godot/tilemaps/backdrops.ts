/** The sprites of a scene that are backdrops become image layers. Other sprites are the game's own things. */

import type { Affine } from "../../../../assets/kits/tile-model.ts";
import { withoutUndefined } from "../../../../base/collections.ts";
import { ignoringProblems } from "../../../../base/problem.ts";
import type { Vec2 } from "../../../../base/space.ts";
import type { Region } from "../../../../model/image-region.ts";
import type { LayerImage } from "../../../../model/tiles/layer-style.ts";
import { applyBasis } from "../../affine.ts";
import { IDENTITY } from "../fields.ts";
import type { Resources } from "../resources.ts";
import { NodePictures } from "../scenes/node-pictures.ts";
import type { TreeNode } from "../scenes/tree-node.ts";
import { parallaxNodeOf, placeOf, repeatOf } from "./node-style.ts";
import { type SourceReader, unless } from "./tile-source.ts";

/** A sprite is a backdrop if it is this large beside the box around the scene's cells, or if it has parallax. */
const LEAST_SHARE = 0.5;

/** The area of a box of this size, once it is in the scene. */
export const areaIn = ([x, y]: Affine, [width, height]: Vec2): number =>
  Math.abs(x[0] * y[1] - x[1] * y[0]) * width * height;

/** A sprite on a body or an area belongs to something that acts, such as the player. */
const isBody = ({ type }: TreeNode): boolean => /(Body|Area)2D$/.test(type);

export class Backdrops {
  private readonly pictures: NodePictures;

  constructor(resources: Resources) {
    this.pictures = new NodePictures(resources);
  }

  /** A backdrop's image, and where that lies in its node. */
  async of(
    reader: SourceReader,
    node: TreeNode,
    mapArea: number,
  ): Promise<{ image: LayerImage; place: Affine } | undefined> {
    const { name, type, properties } = node;
    const parallax = parallaxNodeOf(node)?.properties;
    if (!/^Sprite(2D)?$/.test(type) || node.lineage().some(isBody)) return undefined;
    const read = () => this.pictures.of(node);
    const picture = await (parallax ? reader.attempt("the picture is left out", read) : ignoringProblems(read()));
    if (!picture) return undefined;
    const { file, imageSize, corner, region } = picture;
    const [, , ...size] = region;
    if (!parallax && areaIn(placeOf(node), size) < LEAST_SHARE * mapArea) return undefined;

    const [across, down] = ["flip_h", "flip_v"].map((key) => (properties.flag(key) ? -1 : 1));
    const start = [across, down].map((sign, axis) => corner[axis] + (sign < 0 ? size[axis] : 0));
    const place: Affine = [[across, 0, 0], [0, down, 0], IDENTITY[2], [start[0], start[1], 0]];

    const period = repeatOf(node);
    const drawn = applyBasis(placeOf(node), [...size, 0]);
    const outer = parallax?.vec2("scale", [1, 1]) ?? [1, 1];
    const hasGaps = period.some(
      (length, axis) => length > 0 && Math.abs(Math.abs(drawn[axis] / outer[axis]) - length) > 1,
    );
    if (hasGaps) reader.context.noteUnsupported("repeat", name);
    const [repeatX, repeatY] = period.map((length) => length > 0 || undefined);
    const part = unless<Region>(region, [0, 0, ...imageSize]);
    return {
      image: { path: reader.context.pathOf(file), ...withoutUndefined({ region: part, repeatX, repeatY }) },
      place,
    };
  }
}
