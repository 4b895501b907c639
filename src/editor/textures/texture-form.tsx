import { Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Family } from "../../model/project.ts";
import type { FamilyTexture } from "../../model/settings/atlas-settings.ts";
import type { PanelProps } from "../app.ts";
import { changeFamily } from "../families/family-edits.ts";
import { Check, Choice, IconButton, NumberInput, ProblemLines, Row } from "../ui/controls.tsx";
import { visitDialog } from "../ui/open-dialog.ts";
import { METRES } from "../ui/rows.tsx";
import { chosenAtlasName } from "./atlas-edits.ts";
import { SlicePicker } from "./slice-picker.tsx";
import { chooseAtlas, choosesSlices, namesSlices } from "./texture-edits.ts";

export interface FamilyProps extends PanelProps {
  family: Family;
  loaded: LoadedFamily;
}

/** The form that says how a family draws from an atlas. */
export function TextureForm({
  app: { editor, session },
  family,
  loaded: { kit, texture: loaded },
}: FamilyProps): VNode {
  const { texture } = family;
  const { atlases = [] } = editor.project;
  const settings = atlases.find(({ name }) => name === texture?.atlas);
  const kitChooses = choosesSlices(kit);
  const named = namesSlices(family);
  const become = (next: FamilyTexture | undefined): void => changeFamily(editor.document, family, { texture: next });
  const change = (more: Partial<FamilyTexture>): void => become(texture && { ...texture, ...more });

  return (
    <>
      <Row label="Atlas" note={texture ? undefined : "With none, the family looks as its kit does."}>
        <Choice
          label="Atlas"
          value={texture?.atlas ?? ""}
          options={[["", "None"], ...atlases.map(({ name }) => name)]}
          onChange={(atlas) => (atlas ? chooseAtlas(editor, family, atlas) : become(undefined))}
        />
        {settings && (
          <IconButton
            label="Atlas settings"
            icon={Settings2}
            onClick={() => {
              chosenAtlasName.value = settings.name;
              visitDialog("atlas");
            }}
          />
        )}
        <IconButton label="Add an atlas" icon={Plus} onClick={() => visitDialog("new atlas")} />
      </Row>
      {settings && !loaded && <ProblemLines problems={session.loader.atlases.problemsOf(settings)} />}
      {texture && loaded && (kitChooses || !named) && (
        <Row label="Slices" note={named ? undefined : "Its third map repeats the slice in which its fourth lies."}>
          <Choice
            label="Slices chosen by"
            value={named ? "name" : "kit"}
            options={[
              ["kit", "By the kit's UV maps"],
              ["name", "By top, sides and bottom"],
            ]}
            onChange={(by) => chooseAtlas(editor, family, texture.atlas, by === "name" ? by : "kit")}
          />
        </Row>
      )}
      {texture && loaded && named && (
        <>
          <SlicePicker atlas={loaded.atlas} texture={texture} onChange={change} />
          <hr />
          <Row label="Size">
            <span class="unit" data-unit="metres a repeat">
              <NumberInput
                label="Size in metres a repeat"
                value={loaded.size}
                {...METRES}
                onChange={(size) => change({ size: size === 1 ? undefined : size })}
              />
            </span>
          </Row>
          <Row label="Colour">
            <Check
              label="Multiply by the kit's colours"
              checked={loaded.kitColors}
              onChange={(on) => change({ kitColors: on || undefined })}
            />
          </Row>
        </>
      )}
    </>
  );
}
