import { useSignal } from "@preact/signals";
import { ArrowRight, Crosshair, X } from "lucide-preact";
import type { VNode } from "preact";
import { holdsNodes } from "../../model/entities/fields.ts";
import { isReference, referenceTo } from "../../model/entities/references.ts";
import type { Level } from "../../model/level.ts";
import { unmetClass } from "../../resolve/entities/node-classes.ts";
import { searchEntities } from "../core/entities/entity-search.ts";
import { frameEntities } from "../entities/frame-entities.ts";
import { IconButton } from "../ui/controls.tsx";
import type { ValueProps } from "./value-props.ts";

/** A level with more entities than this lists only the first ones. Any can still be clicked, or found by a search. */
const MOST_LISTED = 300;

/** Chooses an entity of any level, from a list or by a click. */
export function ReferenceInput({ app, label, type, value, canPick, onChange }: ValueProps): VNode {
  const { editor } = app;
  const { level, project, document, entities, entityIndex } = editor;
  const target = isReference(value) ? { level: level.name, ...value } : undefined;
  const home = project.levels.find(({ name }) => name === target?.level);
  const isBroken = target !== undefined && !(home && entityIndex.idsOf(home).has(target.entity));
  // Listing every level's entities takes time, so it waits until the list is about to open.
  const isListing = useSignal(false);
  const pending = entities.pending.value;
  const isPicking = pending?.kind === "pick" && pending.field === label;

  const pick = (): void => {
    const selected = entities.selected.value;
    const accept = (to: { level: string; entity: string }): void => {
      document.open(level);
      editor.selectEntities(selected);
      onChange(referenceTo(to.entity, to.level, level.name));
    };
    entities.pending.value = isPicking ? undefined : { kind: "pick", field: label, accept };
  };
  const visit = (): void => {
    if (!home || !target) return;
    document.open(home);
    editor.selectEntities([target.entity]);
    frameEntities(app, [target.entity]);
  };
  const optionsIn = (each: Level): VNode => (
    <optgroup key={each.file} label={each.name}>
      {searchEntities(entityIndex.allOf(each), "")
        .filter((entity) => !unmetClass(type, entity))
        .slice(0, MOST_LISTED)
        .map(({ entity: { id } }) => (
          <option key={id} value={JSON.stringify(referenceTo(id, each.name, level.name))}>
            {id}
          </option>
        ))}
    </optgroup>
  );
  const otherLevels = holdsNodes(type) ? [] : project.levels.filter((other) => other !== level);
  const startListing = (): void => {
    isListing.value = true;
  };
  return (
    <>
      <select
        aria-label={label}
        class={isBroken ? "error" : ""}
        value=""
        onPointerEnter={startListing}
        onFocus={startListing}
        onChange={({ currentTarget }) => onChange(JSON.parse(currentTarget.value))}
      >
        <option value="" hidden>
          {target ? target.entity + (home === level ? "" : ` in ${target.level}`) : "None"}
        </option>
        {isListing.value && [level, ...otherLevels].map(optionsIn)}
      </select>
      {canPick && (
        <IconButton label={`Pick ${label}`} tip="Click an entity" icon={Crosshair} pressed={isPicking} onClick={pick} />
      )}
      {canPick && target && !isBroken && (
        <IconButton label={`Go to ${label}`} tip="Go to it" icon={ArrowRight} onClick={visit} />
      )}
      {target && <IconButton label={`Clear ${label}`} tip="Clear" icon={X} onClick={() => onChange(null)} />}
    </>
  );
}
