import { getOrInsert } from "../../../base/collections.ts";
import { cellKey, type Vec2 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import { footprintOf, type PartRule } from "../../../model/settings/part-rules.ts";
import { type PartPicture, spritesOf } from "../../../resolve/parts/shape.ts";
import type { EditedPart, PartCells } from "../../core/2d/layer-parts.ts";
import { type RulesByKind, ruleArt, type TilePalette } from "../../core/2d/tiles.ts";
import { type CellCanvas, cellBox } from "./cell-canvas.ts";
import type { RuleLooks } from "./rule-looks.ts";
import type { TileImages } from "./tile-images.ts";
import { drawPicture } from "./tiles/pictures.ts";

/** Draws the cells of part rules, as icons or as the final art that they become. */
export class IconPainter {
  /** How many cells away from an icon its art and its light can lie. */
  readonly reach: number;
  readonly looks: RuleLooks;
  readonly rules: RulesByKind;
  private readonly artSize: Vec2;
  private readonly finalArt: boolean;
  private readonly sprites = new WeakMap<EditedPart | PartRule, PartPicture[]>();

  constructor({ rules, artSize }: TilePalette, looks: RuleLooks, finalArt: boolean) {
    this.looks = looks;
    this.rules = rules;
    this.artSize = artSize;
    this.finalArt = finalArt;
    const sides = [...rules.values()].flatMap((rule) => {
      const [art, [width, height]] = [ruleArt(rule), rule.tileSize ?? artSize];
      return [art?.region, art?.start, art?.end].flatMap((region) =>
        region ? [region[2] / width / 2, region[3] / height] : [],
      );
    });
    const footprints = [...rules.values()].flatMap((rule) => footprintOf(rule) ?? []);
    this.reach = Math.ceil(Math.max(1, looks.reach, ...footprints, ...(finalArt ? sides : [])));
  }

  /** A sprite stands on the middle of its cell's bottom edge. */
  draw(target: CellCanvas, images: TileImages, at: Vec2, kind: string, parts: PartCells): void {
    const rule = this.rules.get(kind);
    if (this.finalArt && rule?.ignore) return;
    const box = cellBox(target, at);
    const within = rule?.grow === "single" ? undefined : parts.get(cellKey(...at));
    const sprite = this.finalArt && rule ? this.spritesFor(rule, within?.of)[within?.index ?? 0] : undefined;
    if (rule && sprite) {
      const image = images.picture(rule, sprite);
      const [width, height] = [image.width / images.cell[0], image.height / images.cell[1]];
      drawPicture(target, image, box, [(1 - width) / 2, 1 - height, width, height]);
    } else if (!this.finalArt || !this.looks.draw(target, box, kind)) drawPicture(target, images.icon(kind), box);
  }

  /** The size in cells of the sprite that is drawn for a part of one cell, if one is. */
  spriteSizeOf(kind: string): Vec2 | undefined {
    const rule = this.rules.get(kind);
    const region = this.finalArt && rule?.grow === "single" ? rule.sprite?.region : undefined;
    const [width, height] = rule?.tileSize ?? this.artSize;
    return region && [region[2] / width, region[3] / height];
  }

  /** Whether an icon is drawn with its layer's ground. That is so for the sprites that an export turns into tiles. */
  liesOnGround({ family, id, properties }: Cell): boolean {
    const rule = this.rules.get(family);
    if (!rule) return true;
    const fills = String(rule.sprite?.region.slice(2)) === String(rule.tileSize ?? this.artSize);
    return fills && rule.grow === "single" && !id && !properties && !rule.properties;
  }

  private spritesFor(rule: PartRule, of: EditedPart | undefined): PartPicture[] {
    return getOrInsert(this.sprites, of ?? rule, () =>
      spritesOf(of?.part ?? { length: 1 }, { ...rule, sprite: ruleArt(rule) }, rule.tileSize ?? this.artSize),
    );
  }
}
