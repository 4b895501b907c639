import type { VNode } from "preact";
import { standInOf } from "../../assets/built-in/starter-stand-ins.ts";
import { withoutUndefined } from "../../base/collections.ts";
import { STAND_IN_ROLES, type StandIn, type StandInRole } from "../../model/settings/stand-in.ts";
import { type EntityDefinition, fieldNamed, valuesOf } from "../../resolve/entities/definitions.ts";
import { fromFieldVector } from "../../resolve/entities/entity-space.ts";
import { Check, Choice, Row } from "../ui/controls.tsx";

const ROLE_NAMES: Record<StandInRole | "", string> = {
  "": "Collides as its scene does",
  solid: "Is solid",
  "one-way": "Is a one-way platform",
  lift: "Is a lift",
  door: "Opens as a door",
  hazard: "Sends the player back",
  pickup: "Is picked up",
  nothing: "Does nothing",
};

interface StandInProps {
  /** A part rule, or an entity type. */
  of: { scene?: string; standIn?: StandIn; kind?: string };
  definition: EntityDefinition;
  onChange(standIn: StandIn): void;
}

/** A scene whose way or speed starts at this or more is taken to count pixels. */
const FEWEST_PIXELS = 16;

/** Godot's scenes mostly count pixels, so one is taken to count cells only if its own way and speed are small numbers. */
function seemsInPixels(definition: EntityDefinition, travel: string): boolean {
  const { [travel]: way, speed } = valuesOf(definition, {});
  const steps = fieldNamed(definition, travel)?.type === "vector" ? fromFieldVector(way) : [];
  const largest = Math.max(...steps.map(Math.abs), typeof speed === "number" ? speed : 0);
  return largest === 0 || largest >= FEWEST_PIXELS;
}

/** The rows for what a scene does when a side view is played in the editor. */
export function StandInRows({ of, definition, onChange }: StandInProps): VNode {
  const standIn = standInOf(of, definition.gameScene);
  const { role = "", travel = "", inPixels = false } = standIn;
  const change = (settings: StandIn): void => onChange(withoutUndefined({ ...standIn, ...settings }));
  // Only a part has a height for a lift to ride.
  const roles = Object.entries(ROLE_NAMES).filter(([name]) => name !== "lift" || of.kind !== undefined);
  const ways = definition.fields.filter(({ type }) => type === "vector" || type === "points");
  return (
    <>
      <Row label="In play" note="The editor runs no script, so this stands in for it.">
        <Choice
          label="In play"
          value={role}
          options={roles}
          onChange={(to) => change({ role: STAND_IN_ROLES.find((each) => each === to) })}
        />
      </Row>
      {ways.length > 0 && role !== "lift" && role !== "nothing" && (
        <Row label="Moves by">
          <Choice
            label="Moves by"
            value={travel}
            options={[["", "Nothing"], ...ways.map(({ name }) => name)]}
            onChange={(to) =>
              change({ travel: to || undefined, inPixels: (to && seemsInPixels(definition, to)) || undefined })
            }
          />
          {fieldNamed(definition, travel) && (
            <Check label="In pixels" checked={inPixels} onChange={(on) => change({ inPixels: on || undefined })} />
          )}
        </Row>
      )}
    </>
  );
}
