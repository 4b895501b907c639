import type { VNode } from "preact";
import { MAX_HEIGHTS } from "../../model/project.ts";
import { type DefaultLayer, isGround, type Terrain } from "../../model/settings/terrain.ts";
import type { Editor } from "../core/editor.ts";
import { isTopDown } from "../core/level-kinds.ts";
import { nameError } from "../core/named-lists.ts";
import { Choice, Row, Stepper, TextInput } from "../ui/controls.tsx";

interface Props {
  editor: Editor;
  terrain: Terrain;
  change(settings: Partial<Terrain>): void;
}

const GROUND = {
  found: ["On any ground", "It keeps that ground's height, as a path does."],
  own: ["At its own height", "It cuts away the ground over it, as water or a hill does."],
};
const DECK = {
  found: ["At its bank's height", "That is the land at which a stroke starts."],
  own: ["At its own height", undefined],
};

/** The rows that say where a terrain's strokes go. A guess is shown as any setting is, and is saved once it is changed. */
export function DefaultLayerRows({ editor, terrain, change }: Props): VNode {
  const current = editor.defaultLayers.stack.defaultLayerOf(terrain.name) ?? { name: terrain.name };
  const { name, height, order = 0 } = current;
  const set = (settings: Partial<DefaultLayer>): void => change({ defaultLayer: { ...current, ...settings } });
  const texts = terrain.role === "deck" ? DECK : GROUND;
  const lies = height === undefined ? "found" : "own";
  // Heights mean nothing in a side view.
  const hasHeight = terrain.role !== "decoration" && isTopDown(editor.level);
  return (
    <>
      <h3>Where it is painted</h3>
      <Row label="Layer" note={terrain.defaultLayer ? undefined : "It is guessed from your levels."}>
        <TextInput
          label="Default layer"
          value={name}
          validate={(wanted) => nameError(wanted, name, [])}
          onChange={(wanted) => set({ name: wanted })}
        />
      </Row>
      {hasHeight && (
        <Row label="Lies" note={texts[lies][1]}>
          <Choice
            label="Lies"
            value={lies}
            options={Object.entries(texts).map(([key, [text]]) => [key, text as string])}
            onChange={(key) => set({ height: key === "own" ? 0 : undefined, order: undefined })}
          />
        </Row>
      )}
      {hasHeight && height !== undefined && (
        <Row label="Height">
          <Stepper
            label="Height"
            caption=""
            value={height}
            min={-MAX_HEIGHTS}
            max={MAX_HEIGHTS}
            onChange={(next) => set({ height: next })}
          />
        </Row>
      )}
      {hasHeight && isGround(terrain) && height !== undefined && (
        <Row label="Order" note="At one height, the lower order lies beneath, and the other gives it banks.">
          <Stepper label="Order" caption="" value={order} onChange={(next) => set({ order: next || undefined })} />
        </Row>
      )}
    </>
  );
}

/** The row in which a deck is given the decoration that is drawn as its shadow. */
export function ShadowRow({ editor, terrain, change }: Props): VNode {
  const all = [...editor.tiles.terrains.values()];
  const names = all.flatMap(({ name, role }) => (role === "decoration" || name === terrain.shadow ? name : []));
  return (
    <Row label="Shadow" note="Decoration that is drawn on the lower ground to its south and east.">
      <Choice
        label="Shadow"
        value={terrain.shadow ?? ""}
        options={[["", "None"], ...names]}
        onChange={(name) => change({ shadow: name || undefined })}
      />
    </Row>
  );
}
