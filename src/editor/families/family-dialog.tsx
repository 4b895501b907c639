import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { KIT_NAMES } from "../../assets/kits/families.ts";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { COLLISIONS, type Family } from "../../model/project.ts";
import { followsGround } from "../../resolve/slopes/scenery.ts";
import { familyThumbnail } from "../3d/drawing/thumbnails.ts";
import type { PanelProps } from "../app.ts";
import { deletionWithCells } from "../core/rename-and-delete.ts";
import { type FamilyProps, TextureForm } from "../textures/texture-form.tsx";
import { Check, Choice, ColorInput, Pages, Row } from "../ui/controls.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";
import { JoinsRow, NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { DiagonalsRow } from "./diagonals-row.tsx";
import { changeFamily, removeFamily, renameFamily, withKit } from "./family-edits.ts";
import { MaterialForm } from "./material-form.tsx";
import { PaletteRows } from "./palette-rows.tsx";
import { PhysicsForm } from "./physics-form.tsx";
import { ScatterRows } from "./scatter-rows.tsx";

const COLLISION_NAMES = { solid: "Solid", area: "Area, like water", none: "None" };

const PAGES = {
  Settings: SettingsForm,
  Texture: TextureForm,
  Material: MaterialForm,
  Physics: PhysicsForm,
  Data: DataForm,
};

/** The dialog opens on the page where it was left, for going through the families' textures one by one. */
export const familyPage = signal<keyof typeof PAGES>("Settings");

export function FamilyDialog({ app }: PanelProps): VNode | null {
  const { editor } = app;
  const loaded = editor.families.chosen;
  const family = editor.project.families.find(({ name }) => name === loaded?.name);
  if (!family || !loaded) return null;
  const Page = PAGES[familyPage.value];
  return (
    <SettingsDialog
      editor={editor}
      title={`Family: ${family.name}`}
      deletion={deletionWithCells(editor.document, family.name, removeFamily)}
    >
      <img class="portrait" src={familyThumbnail(loaded)} alt="" />
      <Pages
        label="Page"
        pages={{ Settings: "Settings", Texture: "Texture", Material: "Material", Physics: "Physics", Data: "Data" }}
        chosen={familyPage}
      />
      <Page app={app} family={family} loaded={loaded} />
    </SettingsDialog>
  );
}

function SettingsForm({ app, family, loaded }: FamilyProps): VNode {
  const { editor } = app;
  const { project } = editor;
  const change = (settings: Partial<Family>): void => changeFamily(editor.document, family, settings);

  const collisions = [
    ["", `As the kit: ${COLLISION_NAMES[loaded.kit.collision].toLowerCase()}`] as const,
    ...Object.entries(COLLISION_NAMES),
  ];
  return (
    <>
      <NameRow
        name={family.name}
        among={project.families}
        onChange={(name) => renameFamily(editor, family.name, name)}
      />
      <Row label="Kit">
        <Choice
          label="Kit"
          value={loaded.kitName}
          options={[...[...kitSettingsOf(project), ...(project.packs ?? [])].map(({ name }) => name), ...KIT_NAMES]}
          onChange={(kit) => change(withKit(project, kit))}
        />
      </Row>
      <Row label="Collision">
        <Choice
          label="Collision"
          value={family.collision ?? ""}
          options={collisions}
          onChange={(value) => change({ collision: COLLISIONS.find((each) => each === value) })}
        />
      </Row>
      {loaded.collision === "area" && (
        <Row label="" note="Paths are found around it, as around water. Tall grass is walked through.">
          <Check
            label="Blocks navigation"
            checked={loaded.blocksNavigation}
            onChange={(blocks) =>
              change({ blocksNavigation: blocks === (loaded.kit.blocksNavigation ?? true) ? undefined : blocks })
            }
          />
        </Row>
      )}
      {loaded.kitName.startsWith("meadow/") && <PaletteRows project={project} family={family} onChange={change} />}
      <Row label="Tint">
        <ColorInput label="Tint" value={family.tint ?? "#ffffff"} onChange={(tint) => change({ tint })} />
        <button type="button" class="filled" disabled={!family.tint} onClick={() => change({ tint: undefined })}>
          No tint
        </button>
      </Row>
      <ScatterRows app={app} family={family} loaded={loaded} />
      {followsGround(loaded) && (
        <Row label="Ramps" note="It follows sloping ground either way.">
          <Check
            label="Follow ramps and stairs"
            checked={loaded.followsRamps === true}
            onChange={(isOn) => change({ followsRamps: isOn === (loaded.collision === "none") ? undefined : isOn })}
          />
        </Row>
      )}
      <DiagonalsRow family={loaded} onChange={(diagonals) => change({ diagonals: diagonals || undefined })} />
      <JoinsRow
        others={project.families.filter((other) => other !== family).map(({ name }) => name)}
        joins={family.joins}
        note="It has no edge toward the families that it joins."
        onChange={(joins) => change({ joins })}
      />
    </>
  );
}

function DataForm({ app: { editor }, family }: FamilyProps): VNode {
  return (
    <>
      <PropertyFields
        key={family.name}
        own={family.data}
        onChange={(data) =>
          changeFamily(editor.document, family, { data: Object.keys(data).length > 0 ? data : undefined })
        }
      />
      <small>
        Values for the game, such as the sound of footsteps. They are metadata in Godot, and extras in a GLB.
      </small>
    </>
  );
}
