import { loadedFamily, STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { Layer } from "../../../src/index.ts";

export const FAMILIES = STARTER_FAMILIES.map((family) => loadedFamily(family));

const TURNED = { N: 0, E: 1, S: 2, W: 3 };

/**
 * The ground and the water, drawn from above with one drawing a floor. `#` is grass, `=` a bridge, `~` water and `%`
 * water in a bank of grass. `N`, `E`, `S` and `W` are water that is turned that way.
 */
export function landscape(floors, bottom = 1) {
  const [ground, water] = [new Layer("Ground"), new Layer("Water")];
  for (const [floor, drawing] of floors.entries()) {
    for (const [z, row] of drawing.trim().split(/\s+/).entries()) {
      for (const [x, sign] of [...row].entries()) {
        const at = [x, bottom + floor, z];
        if ("#%=".includes(sign)) ground.set(at, { family: sign === "=" ? "bridge" : "grass" });
        if ("~%=NESW".includes(sign)) water.set(at, { family: "water", turn: TURNED[sign] });
      }
    }
  }
  return [ground, water];
}

/** Grass under every sign of a drawing that is not a dot. */
export const bedOf = (drawing) => drawing.replace(/[^\s.]/g, "#");
