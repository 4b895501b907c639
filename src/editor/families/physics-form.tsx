import type { VNode } from "preact";
import type { Family } from "../../model/project.ts";
import { DEFAULT_LAYERS, layerBits, layersOf, type PhysicsValues } from "../../model/settings/family-settings.ts";
import { COLLISION_LAYERS } from "../../model/settings/terrain.ts";
import type { FamilyProps } from "../textures/texture-form.tsx";
import { Check, NumberInput, Row } from "../ui/controls.tsx";
import { changeFamily } from "./family-edits.ts";
import { ResourceChoice, useMaterialListing } from "./resource-choice.tsx";

/** The values of a PhysicsMaterial that sets nothing. */
const USUAL: Required<PhysicsValues> = { friction: 1, bounce: 0, rough: false, absorbent: false };

/** The form that says what a family collides with, and how. */
export function PhysicsForm({ app: { editor }, family, loaded }: FamilyProps): VNode {
  const change = (settings: Partial<Family>): void => changeFamily(editor.document, family, settings);
  const paths = useMaterialListing()?.physics;
  if (loaded.collision === "none") return <small>This family collides with nothing. Change that under Settings.</small>;
  const { collisionLayers = DEFAULT_LAYERS, collisionMask = DEFAULT_LAYERS, physicsMaterial } = family;
  const isSolid = loaded.collision === "solid";
  const isFile = typeof physicsMaterial === "string";
  return (
    <>
      <Row label="Layers" note={isSolid && !collisionLayers.includes(1) ? "The player meets only layer 1." : undefined}>
        <LayerGrid label="Layer" layers={collisionLayers} onChange={(layers) => change({ collisionLayers: layers })} />
      </Row>
      <Row label="Mask" note={isSolid ? undefined : "The area notices the bodies on these layers."}>
        <LayerGrid label="Mask" layers={collisionMask} onChange={(layers) => change({ collisionMask: layers })} />
      </Row>
      {isSolid && (
        <>
          <hr />
          <Row label="Material">
            <ResourceChoice
              label="Physics material"
              value={isFile ? physicsMaterial : undefined}
              paths={paths}
              none="With the values below"
              onChange={(path) => change({ physicsMaterial: path })}
            />
          </Row>
          {!isFile && <ValueRows values={physicsMaterial} onChange={(values) => change({ physicsMaterial: values })} />}
        </>
      )}
    </>
  );
}

interface LayerGridProps {
  label: string;
  layers: readonly number[];
  /** It is given nothing for the default layers. */
  onChange(layers: number[] | undefined): void;
}

/** A button for each collision layer, as in Godot's inspector. */
function LayerGrid({ label, layers, onChange }: LayerGridProps): VNode {
  const toggle = (layer: number): void => {
    const bits = (layerBits(layers) ^ layerBits([layer])) >>> 0;
    onChange(bits === layerBits(DEFAULT_LAYERS) ? undefined : layersOf(bits));
  };
  return (
    <div class="layer-grid">
      {Array.from({ length: COLLISION_LAYERS }, (_, bit) => bit + 1).map((layer) => (
        <button
          key={layer}
          type="button"
          aria-label={`${label} ${layer}`}
          aria-pressed={layers.includes(layer)}
          onClick={() => toggle(layer)}
        >
          {layer}
        </button>
      ))}
    </div>
  );
}

interface ValueRowsProps {
  values: PhysicsValues | undefined;
  /** It is given nothing if all the values are the usual ones. */
  onChange(values: PhysicsValues | undefined): void;
}

function ValueRows({ values, onChange }: ValueRowsProps): VNode {
  const { friction = USUAL.friction, bounce = USUAL.bounce, rough = false, absorbent = false } = values ?? {};
  const change = (more: PhysicsValues): void => {
    const all = Object.entries({ friction, bounce, rough, absorbent, ...more });
    const own = all.filter(([key, value]) => value !== USUAL[key as keyof PhysicsValues]);
    onChange(own.length > 0 ? Object.fromEntries(own) : undefined);
  };
  return (
    <>
      <Row label="Friction">
        <div class="physics-value">
          <NumberInput label="Friction" value={friction} min={0} decimal onChange={(to) => change({ friction: to })} />
          <Check label="Rough" checked={rough} onChange={(on) => change({ rough: on })} />
        </div>
      </Row>
      <Row label="Bounce" note="These act on rigid bodies. A CharacterBody3D slides as its own script says.">
        <div class="physics-value">
          <NumberInput label="Bounce" value={bounce} min={0} decimal onChange={(to) => change({ bounce: to })} />
          <Check label="Absorbent" checked={absorbent} onChange={(on) => change({ absorbent: on })} />
        </div>
      </Row>
    </>
  );
}
