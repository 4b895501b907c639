import { describe, expect, it } from "vitest";
import { TIERS } from "../../../src/assets/kits/shape-rules.ts";
import { ShapeTable } from "../../../src/assets/kits/shape-table.ts";
import { maskDistance, reduceMask, turnMask } from "../../../src/model/mask.ts";
import { CASES, kitOfCase } from "../../support/projects/autotiling-cases.ts";

describe("the compiler, on the cases that it shares with the addon,", () => {
  it("reduces, turns and compares masks", () => {
    const { reductions, turns, distances } = CASES;
    expect({
      reductions: reductions.map(({ neighbours }) => ({ neighbours, mask: reduceMask(neighbours) })),
      turns: turns.map(({ mask, quarters }) => ({ mask, quarters, turned: turnMask(mask, quarters) })),
      distances: distances.map(({ given, wanted }) => ({ given, wanted, distance: maskDistance(given, wanted) })),
    }).toEqual({ reductions, turns, distances });
  });

  it.each(CASES.kits.map((each) => [each.name, each]))("chooses from %s", (_, kitCase) => {
    const kit = kitOfCase(kitCase);
    const table = new ShapeTable(kit);
    const choices = kitCase.choices.map(({ mask, tier }) => {
      const { variants, missing } = table.choice(mask, TIERS.indexOf(tier));
      const shapes = Object.fromEntries(variants.map(({ shape, turns }) => [kit.shapes[shape].name, turns[0]]));
      return { mask, tier, shapes, missing };
    });
    expect(choices).toEqual(kitCase.choices);
  });
});
