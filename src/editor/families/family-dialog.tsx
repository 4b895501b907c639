import type { VNode } from "preact";
import { KIT_NAMES } from "../../assets/kits/families.ts";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { COLLISIONS, type Family } from "../../model/project.ts";
import { deletionWithCells } from "../core/cell-edits.ts";
import { changeFamily, removeFamily, renameFamily } from "./family-edits.ts";
import { familyThumbnail } from "../3d/drawing/thumbnails.ts";
import { Choice, Pages, type PanelProps, Row } from "../ui/controls.tsx";
import { JoinsRow, NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { type FamilyProps, TextureForm } from "../textures/texture-form.tsx";

const COLLISION_NAMES = { solid: "Solid", area: "Area, like water", none: "None" };

const PAGES = { Settings: SettingsForm, Texture: TextureForm };

export function FamilyDialog({ app: { editor } }: PanelProps): VNode | null {
  const { family: loaded, project, familyPage } = editor;
  const family = project.families.find(({ name }) => name === loaded?.name);
  if (!family || !loaded) return null;
  const Page = PAGES[familyPage.value];
  return (
    <SettingsDialog
      editor={editor}
      title={`Family: ${family.name}`}
      deletion={deletionWithCells(editor.document, family.name, removeFamily)}
    >
      <img class="portrait" src={familyThumbnail(loaded)} alt="" />
      <Pages label="Page" pages={{ Settings: "Settings", Texture: "Texture" }} chosen={familyPage} />
      <Page editor={editor} family={family} loaded={loaded} />
    </SettingsDialog>
  );
}

function SettingsForm({ editor, family, loaded }: FamilyProps): VNode {
  const { project } = editor;
  const change = (settings: Partial<Family>): void => changeFamily(editor, family, settings);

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
          options={[...kitSettingsOf(project).map(({ name }) => name), ...KIT_NAMES]}
          onChange={(kit) => change({ kit })}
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
      <Row label="Tint">
        <input
          type="color"
          aria-label="Tint"
          value={family.tint ?? "#ffffff"}
          onChange={(event) => change({ tint: event.currentTarget.value })}
        />
        <button type="button" class="filled" disabled={!family.tint} onClick={() => change({ tint: undefined })}>
          No tint
        </button>
      </Row>
      <JoinsRow
        others={project.families.filter((other) => other !== family).map(({ name }) => name)}
        joins={family.joins}
        note="It has no edge toward the families that it joins."
        onChange={(joins) => change({ joins })}
      />
    </>
  );
}
