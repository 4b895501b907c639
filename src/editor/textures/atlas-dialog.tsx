import { ImagePlus } from "lucide-preact";
import type { VNode } from "preact";
import { isImagePath } from "../../base/image-formats.ts";
import { ATLAS_MAPS } from "../../geometry/atlas.ts";
import { type AtlasSettings, MAX_SLICES } from "../../model/settings/atlas-settings.ts";
import type { PanelProps } from "../app.ts";
import { PathChoice, UploadButtons } from "../server/path-field.tsx";
import { addImages } from "../server/uploads.ts";
import { Check, Choice, NumberInput, ProblemLines, Row } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { changeAtlas, chosenAtlasName, removeAtlas, renameAtlas, USUAL_GRID } from "./atlas-edits.ts";
import { SliceSheet } from "./slice-sheet.tsx";

const MAP_LABELS = { color: "Colour", normal: "Normal", roughness: "Roughness" };

export function AtlasDialog({ app: { editor, session } }: PanelProps): VNode | null {
  const { project } = editor;
  const settings = project.atlases?.find(({ name }) => name === chosenAtlasName.value) ?? project.atlases?.[0];
  if (!settings) return null;
  const { name } = settings;
  const atlas = editor.assets.atlases.get(name);
  const isFolder = !isImagePath(settings.image);
  const change = (more: Partial<AtlasSettings>): void => changeAtlas(editor, name, more);
  const grid = settings.slices ?? atlas?.grid ?? USUAL_GRID;
  return (
    <SettingsDialog editor={editor} title="Atlas" deletion={{ name, run: () => removeAtlas(editor, name) }}>
      <NameRow name={name} among={project.atlases ?? []} onChange={(wanted) => renameAtlas(editor, name, wanted)} />
      {ATLAS_MAPS.map((map) => {
        const key = map === "color" ? "image" : map;
        const field = {
          label: MAP_LABELS[map],
          // A folder is matched by names, which one image's slices lack.
          folders: isFolder || map === "color",
          onChange: (path: string): void => change({ [key]: path || undefined }),
        };
        return (
          <Row key={map} label={field.label}>
            <PathChoice {...field} value={settings[key]} none={map === "color" ? undefined : "None"} />
            <UploadButtons {...field} notices={editor.notices} />
          </Row>
        );
      })}
      <Row label="Slices">
        {["across", "down"].map((way, axis) => (
          <span key={way} class="unit" data-unit={way}>
            <NumberInput
              label={`Slices ${way}`}
              value={grid[axis]}
              min={1}
              max={Math.floor(MAX_SLICES / grid[1 - axis])}
              onChange={(count) => change({ slices: axis === 0 ? [count, grid[1]] : [grid[0], count] })}
            />
          </span>
        ))}
      </Row>
      <Row label="Filter">
        <Choice
          label="Filter"
          value={settings.filter ?? "linear"}
          options={[
            ["linear", "Linear"],
            ["nearest", "Nearest, for pixel art"],
          ]}
          onChange={(filter) => change({ filter: filter === "nearest" ? filter : undefined })}
        />
      </Row>
      <Row label="Alpha">
        <Check
          label="Cut out what is under a half"
          checked={settings.cutout ?? false}
          onChange={(on) => change({ cutout: on || undefined })}
        />
      </Row>
      <ProblemLines problems={session.loader.atlases.problemsOf(settings)} />
      {atlas && (
        <section aria-label="Contents">
          <h3>
            <span>
              Slices of {atlas.maps.color.width} x {atlas.maps.color.height} pixels
            </span>
            {isFolder && (
              <FileButton
                label="Add images"
                icon={ImagePlus}
                wide
                accept="image/*"
                onFiles={(files) => addImages(editor.notices, settings.image, files)}
              />
            )}
          </h3>
          <SliceSheet atlas={atlas} />
        </section>
      )}
    </SettingsDialog>
  );
}
