import type { VNode } from "preact";
import { texelSizeOf } from "../../mesh/lightmap/unwrap.ts";
import { agentOf } from "../../mesh/navigation/agent.ts";
import { assign } from "../../model/history.ts";
import { BAKE_SIZES, type BakeSettings, bakeSettingsOf } from "../../model/settings/bake-settings.ts";
import type { Editor } from "../core/editor.ts";
import { Check, NumberInput, Row } from "../ui/controls.tsx";

type Size = Exclude<keyof BakeSettings, "navmesh" | "lightmap">;

/** The export dialog's rows for what is baked of 3D levels. A size that is not set shows the open level's default. */
export function BakeRows({ editor: { project, document } }: { editor: Editor }): VNode {
  const settings = bakeSettingsOf(project);
  const { cellSize } = project;
  const agent = agentOf(settings, document.level3D ?? {}, cellSize);
  const texelSize = texelSizeOf(settings, cellSize);
  const change = (changes: BakeSettings): void => {
    const bake = bakeSettingsOf({ bake: { ...settings, ...changes } });
    document.apply("Change baking", assign(project, "bake", Object.keys(bake).length > 0 ? bake : undefined));
  };
  const sizeRow = (label: string, setting: Size, value: number, note?: string): VNode => (
    <Row label={label} note={note}>
      <span class="unit" data-unit="m">
        <NumberInput
          label={label}
          value={Number(value.toPrecision(3))}
          {...BAKE_SIZES}
          decimal
          onChange={(metres) => change({ [setting]: metres })}
        />
      </span>
      {settings[setting] !== undefined && (
        <button type="button" class="filled" onClick={() => change({ [setting]: undefined })}>
          Use the default
        </button>
      )}
    </Row>
  );
  return (
    <>
      <h3>Navigation</h3>
      <Row label="">
        <Check
          label="Bake the navigation mesh"
          checked={settings.navmesh ?? false}
          onChange={(navmesh) => change({ navmesh })}
        />
      </Row>
      {sizeRow("Agent height", "agentHeight", agent.height)}
      {sizeRow("Agent radius", "agentRadius", agent.radius)}
      {sizeRow(
        "Highest step",
        "agentClimb",
        agent.climb,
        "By default these follow each level's player. Shift+V shows the mesh.",
      )}
      <h3>Lighting</h3>
      <Row label="" note="The light itself is baked in your engine.">
        <Check
          label="Add UVs for a lightmap"
          checked={settings.lightmap ?? false}
          onChange={(lightmap) => change({ lightmap })}
        />
      </Row>
      {texelSize !== undefined && sizeRow("Texel size", "texelSize", texelSize)}
    </>
  );
}
