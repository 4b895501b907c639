import type { VNode } from "preact";
import { PLANT_SCATTER, USUAL_SCATTER } from "../../assets/built-in/plant-scatter.ts";
import { isBuiltIn } from "../../assets/kits/families.ts";
import { MAX_SCATTER, type Scatter } from "../../model/settings/family-settings.ts";
import type { FamilyProps } from "../textures/texture-form.tsx";
import { Check, NumberInput, Row } from "../ui/controls.tsx";
import { changeFamily } from "./family-edits.ts";

/** How each amount is shown. A share is typed as a percentage. */
const AMOUNTS: { key: keyof Scatter; label: string; unit: string; factor: number }[] = [
  { key: "turn", label: "Turn", unit: "degrees either way", factor: 1 },
  { key: "scale", label: "Size", unit: "% larger or smaller", factor: 100 },
  { key: "offset", label: "Offset", unit: "% of a cell", factor: 100 },
];

/** The rows that say how a family of plants or rocks is scattered. */
export function ScatterRows({ app: { editor }, family, loaded }: FamilyProps): VNode | null {
  const { scatter } = family;
  const mayBePlant = isBuiltIn(loaded.kitName) ? loaded.kit.role === "scenery" : !loaded.kit.rooms;
  if (!mayBePlant && !scatter) return null;
  const change = (next: Scatter | undefined): void => changeFamily(editor.document, family, { scatter: next });
  return (
    <>
      <Row label="Scatter" note={scatter ? undefined : "For plants and rocks. They are then drawn as instances."}>
        <Check
          label="Vary turn, size and place"
          checked={scatter !== undefined}
          onChange={(isOn) => change(isOn ? (PLANT_SCATTER.get(loaded.kitName) ?? USUAL_SCATTER) : undefined)}
        />
      </Row>
      {scatter &&
        AMOUNTS.map(({ key, label, unit, factor }) => (
          <Row key={key} label={label}>
            <NumberInput
              label={`Random ${label.toLowerCase()}`}
              value={Math.round((scatter[key] ?? 0) * factor)}
              min={0}
              max={MAX_SCATTER[key] * factor}
              onChange={(amount) => change({ ...scatter, [key]: amount / factor })}
            />
            <small class="unit">{unit}</small>
          </Row>
        ))}
    </>
  );
}
