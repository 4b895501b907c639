import type { VNode } from "preact";
import { texelSizeOf } from "../../mesh/lightmap/unwrap.ts";
import { agentOf } from "../../mesh/navigation/agent.ts";
import { assign } from "../../model/history.ts";
import { BAKE_SIZES, type BakeSettings, bakeSettingsOf } from "../../model/settings/bake-settings.ts";
import type { Editor } from "../core/editor.ts";
import { Check, NumberInput, Row } from "../ui/controls.tsx";

type Size = Exclude<keyof BakeSettings, "ao" | "navmesh" | "lightmap">;

/** What each size's row is called, and what its field is called without the heading above it. */
const LABELS: Record<Size, [row: string, field: string]> = {
  agentHeight: ["Height", "Agent height"],
  agentRadius: ["Radius", "Agent radius"],
  agentClimb: ["Climb", "Agent climb"],
  texelSize: ["Texel size", "Texel size"],
};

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
  const sizeRow = (setting: Size, value: number, note?: string): VNode => (
    <Row label={LABELS[setting][0]} note={note}>
      <span class="unit" data-unit="m">
        <NumberInput
          label={LABELS[setting][1]}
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
      {sizeRow("agentHeight", agent.height)}
      {sizeRow("agentRadius", agent.radius)}
      {sizeRow(
        "agentClimb",
        agent.climb,
        "The agent's sizes follow each level's player by default. Shift+V shows the mesh.",
      )}
      <h3>Lighting</h3>
      <Row label="" note="Soft shade in corners, and under and beside things. The editor shows it too.">
        <Check label="Bake ambient occlusion" checked={settings.ao ?? false} onChange={(ao) => change({ ao })} />
      </Row>
      <Row label="" note="The light itself is baked in your engine.">
        <Check
          label="Add UVs for a lightmap"
          checked={settings.lightmap ?? false}
          onChange={(lightmap) => change({ lightmap })}
        />
      </Row>
      {texelSize !== undefined && sizeRow("texelSize", texelSize)}
    </>
  );
}
