import type { VNode } from "preact";
import { materialNamesOf, unknownMaterialProblems } from "../../assets/kits/family-material.ts";
import { materialNeedingModel } from "../../assets/kits/game-materials.ts";
import type { Family } from "../../model/project.ts";
import { SHADOWS, type Shadows } from "../../model/settings/family-settings.ts";
import type { FamilyProps } from "../textures/texture-form.tsx";
import { Check, Choice, ProblemLines, Row } from "../ui/controls.tsx";
import { changeFamily } from "./family-edits.ts";
import { ResourceChoice, useMaterialListing } from "./resource-choice.tsx";

const SHADOW_NAMES: Record<Shadows, string> = {
  on: "On",
  off: "Off",
  "double-sided": "Double-sided",
  only: "Shadows only",
};

const NO_MATERIALS = "The game has no material files yet. Save one in Godot, in the project that you export to.";
const LIKENESS = "Godot draws it as it is, with no tint or atlas. This view shows the nearest likeness.";

/** The form that says how the game draws a family. */
export function MaterialForm({ app: { editor, session }, family, loaded }: FamilyProps): VNode {
  const change = (settings: Partial<Family>): void => changeFamily(editor.document, family, settings);
  const paths = useMaterialListing()?.materials;
  const byName = new Map(Object.entries(family.materials ?? {}));
  // A name that the kit no longer has is listed too, so that it can be cleared.
  const names = [...new Set([...materialNamesOf(loaded.kit), ...byName.keys()])];
  const replace = (name: string, path: string | undefined): void => {
    const entries = [...byName].filter(([other]) => other !== name).concat(path ? [[name, path]] : []);
    change({ materials: entries.length > 0 ? Object.fromEntries(entries) : undefined });
  };
  const isSet = family.material !== undefined || byName.size > 0;
  const needy = materialNeedingModel(loaded.kit, loaded.gameMaterials);
  const problems = session.loader.materials.problemsIn(editor.project, [family]);

  return (
    <>
      <Row label="Material" note={isSet ? LIKENESS : paths?.length === 0 ? NO_MATERIALS : undefined}>
        <ResourceChoice
          label="Material"
          value={family.material}
          paths={paths}
          none="The kit's own"
          onChange={(material) => change({ material })}
        />
      </Row>
      <ProblemLines problems={[...problems, ...unknownMaterialProblems(loaded)]} />
      {(names.length > 1 || byName.size > 0) && (
        <fieldset class="kit-materials">
          <legend>For single materials of the kit</legend>
          {names.map((name) => (
            <div key={name}>
              <span title={name}>{name}</span>
              <ResourceChoice
                label={`Material for ${name}`}
                value={byName.get(name)}
                paths={paths}
                none={family.material === undefined ? "The kit's own" : "As above"}
                onChange={(path) => replace(name, path)}
              />
            </div>
          ))}
        </fieldset>
      )}
      <hr />
      <Row label="Drawing" note={mergeNote(loaded.merge !== false, needy?.name)}>
        <Check
          label="Merge into chunks"
          checked={loaded.merge !== false}
          onChange={(merge) => change({ merge: merge === (!needy && !loaded.scatter) ? undefined : merge })}
        />
      </Row>
      <Row label="" note={family.visible === false ? "It still collides. Here it is shown in violet." : undefined}>
        <Check
          label="Visible in the game"
          checked={family.visible !== false}
          onChange={(visible) => change({ visible: visible ? undefined : false })}
        />
      </Row>
      <Row label="Shadows">
        <Choice
          label="Shadows"
          value={family.shadows ?? ""}
          options={[["", "On, unless transparent"], ...Object.entries(SHADOW_NAMES)]}
          onChange={(value) => change({ shadows: SHADOWS.find((each) => each === value) })}
        />
      </Row>
    </>
  );
}

/** `needy` names a material that depends on each model's own vertices. */
function mergeNote(isMerged: boolean, needy: string | undefined): string | undefined {
  if (needy === undefined) return isMerged ? undefined : "Each cell is drawn whole, as an instance of its model.";
  const reason = `"${needy}" works on each model's own vertices`;
  return isMerged
    ? `${reason}. Merged, it gets them in the level's space, which suits waves but not sway.`
    : `${reason}, so each cell is an instance.`;
}
