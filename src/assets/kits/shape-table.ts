import { TURNS, type Turn } from "../../base/space.ts";
import { type Mask, maskDistance, SIDES, turnMask } from "../../model/mask.ts";
import { type KitRules, TIERS, type Tier } from "./shape-rules.ts";

/** A shape that suits a cell, and the turns at which it does. */
interface Variant {
  shape: number;
  turns: Turn[];
  weight: number;
}

export interface Choice {
  variants: Variant[];
  totalWeight: number;
  /** The kit has nothing for the mask, so the variants are the nearest that it has. */
  missing: boolean;
  /** `shape * 4 + turn` if exactly one shape fits and chance plays no part, or else -1. */
  certain: number;
}

/** The tiers whose shapes may serve a cell, best first. */
const FALLBACKS: Record<Tier, Tier[]> = {
  top: ["top", "floating", "covered", "hanging"],
  covered: ["covered", "top", "hanging", "floating"],
  floating: ["floating", "top", "hanging", "covered"],
  hanging: ["hanging", "covered", "top", "floating"],
};

/** Which of a kit's shapes, at which turns, suit each mask and tier. Each answer is worked out once. */
export class ShapeTable {
  /**
   * A cache of {@link Choice.certain} for cells that rest on something, indexed by `tier * 256 + mask`. Entries start
   * as -1.
   */
  readonly certain = new Int32Array(256 * TIERS.length).fill(-1);
  private readonly choices: (Choice | undefined)[] = new Array(256 * TIERS.length).fill(undefined);
  private readonly kit: KitRules;

  constructor(kit: KitRules) {
    this.kit = kit;
  }

  choice(mask: Mask, tier: number): Choice {
    return this.choices[tier * 256 + mask] ?? this.computeChoice(mask, tier);
  }

  private computeChoice(mask: Mask, tier: number): Choice {
    const choice = this.search(this.kit.sidesOnly ? mask & SIDES : mask, TIERS[tier]);
    this.choices[tier * 256 + mask] = choice;
    if (tier <= TIERS.indexOf("covered")) this.certain[tier * 256 + mask] = choice.certain;
    return choice;
  }

  /** Picks `shape * 4 + turn` with 30 random bits. A wanted turn is taken if the shape fits that way round. */
  pick({ variants, totalWeight }: Choice, random: number, wanted: Turn | undefined): number {
    let left = ((random >>> 8) / 2 ** 22) * totalWeight;
    let index = 0;
    while (index < variants.length - 1 && left >= variants[index].weight) left -= variants[index++].weight;
    const { shape, turns } = variants[index];
    if (wanted !== undefined && turns.includes(wanted)) return shape * 4 + wanted;
    return shape * 4 + turns[this.kit.shapes[shape].spin ? (random & 255) % turns.length : 0];
  }

  private search(mask: Mask, tier: Tier): Choice {
    const exact = this.fits(tier, (turned) => (turned === mask ? 0 : Infinity));
    const fits = exact.length > 0 ? exact : this.fits(tier, (turned) => maskDistance(turned, mask));
    const best = Math.min(...fits.map((fit) => fit.rank));
    const variants = fits.filter((fit) => fit.rank === best);
    const [{ shape, turns, error }] = variants;
    return {
      variants,
      totalWeight: variants.reduce((sum, variant) => sum + variant.weight, 0),
      missing: error > 0,
      certain: variants.length === 1 && error === 0 && !this.kit.shapes[shape].spin ? shape * 4 + turns[0] : -1,
    };
  }

  /**
   * Lists the shapes whose error is finite, each with the turns at which it fits best. A lower rank is a better fit.
   */
  private fits(tier: Tier, errorOf: (turned: Mask) => number): (Variant & { error: number; rank: number })[] {
    const fits = [];
    for (let shape = 0; shape < this.kit.shapes.length; shape++) {
      const { mask, tier: own = "top", weight = 1 } = this.kit.shapes[shape];
      const errors = TURNS.map((turn) => (mask === undefined ? 0 : errorOf(turnMask(mask, turn))));
      const error = Math.min(errors[0], errors[1], errors[2], errors[3]);
      if (weight <= 0 || error === Infinity) continue;
      const turns = TURNS.filter((turn) => errors[turn] === error);
      // The right mask matters most, then the tier; a shape modelled this way round beats a turned one.
      fits.push({
        shape,
        turns,
        weight,
        error,
        rank: error * 8 + FALLBACKS[tier].indexOf(own) * 2 + Math.sign(turns[0]),
      });
    }
    return fits;
  }
}
