import { RotateCw } from "lucide-preact";
import type { VNode } from "preact";
import type { TileModel } from "../../assets/kits/tile-model.ts";
import { FLAME } from "../../assets/packs/sorting/propose-pack.ts";
import { counted } from "../../base/problem.ts";
import type { Turn } from "../../base/space.ts";
import type { ModelCollider, ModelLight, ModelSettings } from "../../model/settings/pack-settings.ts";
import { Check, Choice, ColorInput, IconButton, NumberInput, Row } from "../ui/controls.tsx";
import { VectorRow } from "../ui/rows.tsx";
import { groupsOf } from "./model-groups.tsx";
import { type Group, groupOf, isInUse, type PackDraft } from "./pack-draft.ts";

const COLLIDERS: readonly (readonly [ModelCollider | "", string])[] = [
  ["", "What suits it"],
  ["box", "Its box"],
  ["hull", "Its convex hull"],
  ["mesh", "Its own triangles"],
  ["none", "None"],
];

const SEVERAL = "several";

interface FormProps {
  draft: PackDraft;
  /** At least one model. */
  chosen: readonly ModelSettings[];
  /** The first of them. */
  model: TileModel;
  onMove(to: Group): void;
  onChange(change: Partial<ModelSettings>): void;
}

/** The settings of the selected models. Those that depend on a model's shape are shown only for one at a time. */
export function ModelForm({ draft, chosen, model, onMove, onChange }: FormProps): VNode {
  const [first] = chosen;
  const isOne = chosen.length === 1;
  const groups = groupsOf(draft);
  const shared = (valueIn: (settings: ModelSettings) => string): string =>
    chosen.every((each) => valueIn(each) === valueIn(first)) ? valueIn(first) : SEVERAL;
  const [group, collider] = [shared((each) => String(groupOf(draft, each))), shared((each) => each.collider ?? "")];
  const ifMixed = (value: string): [string, string][] => (value === SEVERAL ? [[SEVERAL, "Several"]] : []);
  const arePieces = chosen.every(({ role }) => role !== "prop");
  const { turn = 0, weight = 1, moving = [], light } = first;
  const setMoving = (names: readonly string[]): void => onChange({ moving: names.length > 0 ? names : undefined });
  return (
    <>
      <h3>
        <span title={first.name}>{isOne ? first.name : counted(chosen.length, "model")}</span>
      </h3>
      <Row label="Group">
        <Choice
          label="Group"
          value={group}
          options={[...ifMixed(group), ...groups.map(([each, title]) => [String(each), title] as const)]}
          onChange={(value) => groups.forEach(([each]) => void (String(each) === value && onMove(each)))}
        />
      </Row>
      {arePieces && (
        <Row
          label="Weight"
          note={weight === 0 ? "It appears only where you pick it." : "Its share among the pieces in use."}
        >
          <Check
            label="In use"
            checked={chosen.every(isInUse)}
            onChange={(on) => onChange({ weight: on ? undefined : 0 })}
          />
          <NumberInput
            label="Weight"
            value={weight}
            min={0}
            max={1000}
            decimal
            onChange={(value) => onChange({ weight: value === 1 ? undefined : value })}
          />
        </Row>
      )}
      {isOne && (
        <Row label="Turn">
          <IconButton
            label="Turn it"
            tip=""
            icon={RotateCw}
            wide
            class="filled"
            onClick={() => onChange({ turn: (((turn + 1) % 4) as Turn) || undefined })}
          />
          <span>{turn * 90}°</span>
        </Row>
      )}
      {isOne && first.pivot && (
        <VectorRow
          label="Pivot"
          value={first.pivot}
          limits={{ min: -1e6, max: 1e6, decimal: true }}
          onChange={(pivot) => onChange({ pivot })}
        />
      )}
      <Row label="Collider">
        <Choice
          label="Collider"
          value={collider}
          options={[...ifMixed(collider), ...COLLIDERS]}
          onChange={(value) => onChange({ collider: COLLIDERS.find(([each]) => each === value)?.[0] || undefined })}
        />
      </Row>
      {isOne && model.parts && (
        <Row label="Moves" note="A part that moves stays a node of its own.">
          <fieldset aria-label="Moving parts">
            {[...new Set(model.parts.map(({ name }) => name))].map((name) => (
              <Check
                key={name}
                label={name}
                checked={moving.includes(name)}
                onChange={(on) => setMoving(on ? [...moving, name] : moving.filter((each) => each !== name))}
              />
            ))}
          </fieldset>
        </Row>
      )}
      <LightRows
        light={chosen.every((each) => each.light) ? light : undefined}
        onChange={(next) => onChange({ light: next })}
      />
    </>
  );
}

function LightRows({ light, onChange }: { light?: ModelLight; onChange(light: ModelLight | undefined): void }): VNode {
  return (
    <>
      <Row label="Light">
        <Check label="Gives light" checked={light !== undefined} onChange={(on) => onChange(on ? FLAME : undefined)} />
        {light && (
          <ColorInput label="Light colour" value={light.color} onChange={(color) => onChange({ ...light, color })} />
        )}
      </Row>
      {light && (
        <>
          <Row label="Energy">
            <NumberInput
              label="Light energy"
              value={light.energy}
              min={0}
              max={100}
              decimal
              onChange={(energy) => onChange({ ...light, energy })}
            />
          </Row>
          <Row label="Range">
            <span class="unit" data-unit="cells">
              <NumberInput
                label="Light range"
                value={light.range}
                min={0.1}
                max={100}
                decimal
                onChange={(range) => onChange({ ...light, range })}
              />
            </span>
          </Row>
        </>
      )}
    </>
  );
}
