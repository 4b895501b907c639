import { ArrowDownToLine, ArrowUpToLine, Pencil } from "lucide-preact";
import type { VNode } from "preact";
import { MAX_COORDINATE, mapVec3, type Vec2 } from "../../base/space.ts";
import { neighboursOf } from "../../compile/world.ts";
import type { Level } from "../../model/level.ts";
import { cellsAndEntities } from "../core/rename-and-delete.ts";
import { renameLevel } from "../levels/level-edits.ts";
import { IconButton, NumberInput, Row, Stepper } from "../ui/controls.tsx";
import { NameRow } from "../ui/rows.tsx";
import { sizeOf } from "./layout.ts";
import { boundsOf, mapRectOf } from "./level-extents.ts";
import { openLevel } from "./map-input.ts";
import type { MapState } from "./map-state.ts";
import { freePlaceFor, placeLevel } from "./world-edits.ts";

const ANYWHERE = { min: -MAX_COORDINATE, max: MAX_COORDINATE };
/** The names of the two numbers of a place, which are its first and its last. */
const AXES = { "3d": ["x", "z"], "2d": ["x", "y"] };

/** A row of levels, each of which is shown on the map by a click. */
function LevelsRow({ state, label, levels }: { state: MapState; label: string; levels: Level[] }): VNode | null {
  const show = (level: Level): void => {
    if (level.kind !== state.kind.value) state.showKind(level.kind);
    state.select(level);
  };
  if (levels.length === 0) return null;
  return (
    <Row label={label}>
      <ul class="chips" aria-label={label}>
        {[...new Set(levels)].map((level) => (
          <li key={level.file}>
            <button type="button" class="filled" onClick={() => show(level)}>
              {level.name}
            </button>
          </li>
        ))}
      </ul>
    </Row>
  );
}

/** The selected level's name, place and neighbours. */
export function LevelPanel({ state, level }: { state: MapState; level: Level }): VNode {
  const { document, project } = state.editor;
  const { place } = state.drag.value?.level === level ? state.drag.value : level;
  const setPart = (axis: number) => (part: number) =>
    place &&
    placeLevel(
      document,
      level,
      mapVec3((each) => (each === axis ? part : place[each])),
    );
  const putOn = (): void => {
    placeLevel(document, level, freePlaceFor(project, level));
    state.frameAll();
  };
  const size: Vec2 | undefined = boundsOf(project, level) && sizeOf(mapRectOf(project, level));
  const [cells, entities] = [
    level.layers.reduce((sum, layer) => sum + layer.count, 0),
    level.layers.reduce((sum, layer) => sum + layer.entities.size, 0),
  ];
  const doors = state.links.value.filter(({ isDoor }) => isDoor);
  const overlapping = state.overlaps.value.flatMap(({ levels }) =>
    levels.includes(level) ? levels.filter((other) => other !== level) : [],
  );
  const touching = neighboursOf(level, project.levels, (each) => boundsOf(project, each)).map((each) => each.level);
  return (
    <>
      <NameRow
        name={level.name}
        among={project.levels}
        onChange={(name) => [renameLevel(document, level, name), state.select(level)]}
      />
      <Row label="Size" note={cellsAndEntities(cells, entities)}>
        <span>{size ? `${size[0]} x ${size[1]}` : "Empty"}</span>
      </Row>
      {place && (
        <Row label="Place">
          {AXES[level.kind].map((name, index) => (
            <span key={name} class="axis" data-axis={name}>
              <NumberInput
                label={`Place ${name}`}
                value={place[2 * index]}
                {...ANYWHERE}
                onChange={setPart(2 * index)}
              />
            </span>
          ))}
        </Row>
      )}
      {place && level.kind === "3d" && (
        <Row label="Height" note="Lifts it, in cells.">
          <Stepper label="Height" caption="" value={place[1]} {...ANYWHERE} onChange={setPart(1)} />
        </Row>
      )}
      <LevelsRow state={state} label="Touches" levels={touching.filter((other) => !overlapping.includes(other))} />
      <div class="error">
        <LevelsRow state={state} label="Overlaps" levels={overlapping} />
      </div>
      <LevelsRow
        state={state}
        label="Doors to"
        levels={doors.flatMap(({ from, to }) => (from.level === level ? to.level : []))}
      />
      <LevelsRow
        state={state}
        label="Doors from"
        levels={doors.flatMap(({ from, to }) => (to.level === level ? from.level : []))}
      />
      <div class="actions">
        <IconButton
          label={level.place ? "Take off the map" : "Put on the map"}
          tip=""
          icon={level.place ? ArrowDownToLine : ArrowUpToLine}
          wide
          class="filled"
          onClick={level.place ? () => placeLevel(document, level, undefined) : putOn}
        />
        <IconButton label="Open" tip="" icon={Pencil} wide class="primary" onClick={() => openLevel(state, level)} />
      </div>
    </>
  );
}
