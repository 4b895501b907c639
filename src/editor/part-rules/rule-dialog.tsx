import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Vec2 } from "../../base/space.ts";
import type { Properties } from "../../model/properties.ts";
import {
  GROWTHS,
  type Growth,
  MAX_FOOTPRINT,
  PART_COLLISIONS,
  type PartRule,
} from "../../model/settings/part-rules.ts";
import { fieldNamed, partDefinition } from "../../resolve/entities/definitions.ts";
import type { PanelProps } from "../app.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import { renamingField } from "../core/entities/field-rewrites.ts";
import { withField } from "../core/entities/with-field.ts";
import { isSideView } from "../core/level-kinds.ts";
import { deletionWithCells } from "../core/rename-and-delete.ts";
import { FieldRows } from "../fields/field-rows.tsx";
import { StandInRows } from "../play/stand-in-rows.tsx";
import { SceneChoice } from "../scenes/file-choice.tsx";
import { Choice, Row, TextInput } from "../ui/controls.tsx";
import { NameRow, VectorRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { ArtForm, type RuleProps } from "./art-form.tsx";
import { IconForm } from "./icon-form.tsx";
import { changeRule, removeRule, renameRule } from "./rule-edits.ts";

const GROWTH_NAMES: Record<Growth, string> = {
  single: "Never: a part a cell",
  row: "In a row",
  column: "In a column",
  "up-right": "Up and to the right",
  "up-left": "Up and to the left",
  rectangle: "Into a rectangle",
};
const OUTCOMES = { art: "A sprite or a marker", scene: "A Godot scene", nothing: "Nothing" };
const COLLISION_NAMES = { "": "None", solid: "Solid", "one-way": "One-way, from above" };

export function RuleDialog({ app }: PanelProps): VNode | null {
  const { editor } = app;
  const rule = editor.tiles.chosenRule;
  if (!rule) return null;
  return (
    <SettingsDialog
      editor={editor}
      kind="columns"
      title={`Rule: ${rule.kind}`}
      deletion={deletionWithCells(editor.document, rule.kind, removeRule)}
    >
      <PaintingForm app={app} rule={rule} />
      <OutcomeForm app={app} rule={rule} />
      <ArtForm app={app} rule={rule} />
    </SettingsDialog>
  );
}

function PaintingForm({ app, rule }: RuleProps): VNode {
  const { editor } = app;
  const { kind } = rule;
  return (
    <section aria-label="What you paint">
      <h3>What you paint</h3>
      <NameRow name={kind} among={editor.tiles.names} onChange={(name) => renameRule(editor, kind, name)} />
      <Row label="Grows">
        <Choice
          label="Grows"
          value={rule.grow}
          options={Object.entries(GROWTH_NAMES)}
          onChange={(name) => changeRule(editor, kind, { grow: GROWTHS.find((each) => each === name) })}
        />
      </Row>
      <IconForm app={app} rule={rule} />
    </section>
  );
}

/**
 * Gives a rule a scene, or none. Its art is kept: as the preview while there is a scene, and otherwise as the sprite.
 * What stood in for the old scene in play says nothing of the new one.
 */
function withScene(rule: PartRule, scene: string | undefined): Partial<PartRule> {
  return scene
    ? { scene, preview: ruleArt(rule), sprite: undefined, collision: undefined, standIn: undefined }
    : { scene: undefined, sprite: ruleArt(rule), preview: undefined, standIn: undefined };
}

/** An even width goes on to the next odd one, in the direction in which it was changed. */
function footprintFrom([width, depth]: Vec2, before: Vec2 = [1, 1]): Vec2 | undefined {
  const odd = width % 2 === 1 ? width : width + Math.sign(width - before[0]);
  return odd * depth > 1 ? [odd, depth] : undefined;
}

function OutcomeForm({ app, rule }: RuleProps): VNode {
  const { editor } = app;
  /** The person has chosen a scene as the outcome, but has not named one yet. */
  const choosing = useSignal(false);
  const change = (settings: Partial<PartRule>): void => changeRule(editor, rule.kind, settings);
  const outcome = rule.ignore ? "nothing" : rule.scene || choosing.value ? "scene" : "art";
  const become = (next: string): void => {
    choosing.value = next === "scene";
    if (next !== "scene" || rule.ignore)
      change({ ...(next === "art" && withScene(rule, undefined)), ignore: next === "nothing" || undefined });
  };
  const propertyRow = (label: string, key: "lengthProperty" | "heightProperty", note?: string): VNode => (
    <Row label={label} note={note}>
      <TextInput
        label={`${label} property`}
        value={rule[key] ?? ""}
        placeholder="No property"
        validate={() => undefined}
        onChange={(name) => change({ [key]: name || undefined })}
      />
    </Row>
  );
  const isRectangle = rule.grow === "rectangle";
  return (
    <section aria-label="What it becomes">
      <h3>What it becomes</h3>
      <Row label="Becomes">
        <Choice label="Becomes" value={outcome} options={Object.entries(OUTCOMES)} onChange={become} />
      </Row>
      {outcome === "scene" && (
        <>
          <Row label="Scene">
            <SceneChoice value={rule.scene} onChange={(path) => change(withScene(rule, path))} />
          </Row>
          {isRectangle && propertyRow("Width", "lengthProperty")}
          {propertyRow(
            isRectangle ? "Height" : "Length",
            isRectangle ? "heightProperty" : "lengthProperty",
            "The property that is set to it.",
          )}
          {rule.scene && isSideView(editor.level) && (
            <StandInRows
              of={rule}
              definition={partDefinition(rule.kind, rule, editor.assets)}
              onChange={(standIn) => change({ standIn })}
            />
          )}
        </>
      )}
      {outcome === "art" && (
        <Row label="Collision">
          <Choice
            label="Collision"
            value={rule.collision ?? ""}
            options={Object.entries(COLLISION_NAMES)}
            onChange={(name) => change({ collision: PART_COLLISIONS.find((each) => each === name) })}
          />
        </Row>
      )}
      {outcome === "art" && rule.collision === "solid" && rule.grow === "single" && (
        <VectorRow
          label="Footprint"
          note="The cells that it blocks, across and back. It stands in the middle of the front row, so the width is odd."
          value={rule.footprint ?? [1, 1]}
          limits={{ min: 1, max: MAX_FOOTPRINT, decimal: false }}
          onChange={(size: Vec2) => change({ footprint: footprintFrom(size, rule.footprint) })}
        />
      )}
      {outcome === "nothing" ? (
        <small>Its icons are left out of exports, with no warning.</small>
      ) : (
        <>
          <h3>Properties of every part</h3>
          <RuleProperties app={app} rule={rule} />
        </>
      )}
    </section>
  );
}

/** The fields of the rule's scene. Where there is no scene, or its fields are not known, properties are named freely. */
function RuleProperties({ app, rule }: RuleProps): VNode {
  const { editor } = app;
  const { kind, properties: given = {} } = rule;
  const definition = partDefinition(kind, rule, editor.assets);
  const change = (properties: Properties): void =>
    changeRule(editor, kind, { properties: Object.keys(properties).length > 0 ? properties : undefined });
  const ofFields = Object.fromEntries(Object.entries(given).filter(([name]) => fieldNamed(definition, name)));
  return (
    <FieldRows
      app={app}
      list={definition}
      given={[given]}
      onChange={(name, value) => change(withField(given, name, value))}
      onOthers={definition.otherNames ? undefined : (others) => change({ ...ofFields, ...others })}
      onRename={(from, to) =>
        editor.document.apply("Move values", renamingField(editor.document, { part: kind }, from, to))
      }
    />
  );
}
