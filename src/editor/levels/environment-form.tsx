import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { assign, type Edit } from "../../model/history.ts";
import { type Environment, environmentOf } from "../../model/settings/environment.ts";
import { playerHeightOf } from "../../resolve/3d/player-size.ts";
import type { PanelProps } from "../app.ts";
import type { ProjectDocument } from "../core/document.ts";
import { Check, Choice, ColorInput, NumberInput, Row } from "../ui/controls.tsx";
import { METRES } from "../ui/rows.tsx";
import { changingEnvironment } from "./level-edits.ts";

const SKIES = [
  ["sky", "Outdoors, under the sky"],
  ["", "Indoors"],
] as const;

const FIRST_BACKGROUND = "#5f9fd0";

const change = (document: ProjectDocument, settings: Partial<Environment>): void =>
  document.apply("Change environment", changingEnvironment(document.level, settings));

interface SliderProps {
  document: ProjectDocument;
  label: string;
  setting: "sunBearing" | "sunHeight" | "sunEnergy" | "ambientEnergy";
}

const SLIDES = {
  sunBearing: { end: 360, max: 360, step: 1 },
  sunHeight: { end: 90, max: 90, step: 1 },
  sunEnergy: { end: 2, max: 100, step: 0.01 },
  ambientEnergy: { end: 2, max: 100, step: 0.01 },
};

/** The level follows the slider as it is dragged, and the whole drag is one step of undo. */
function Slider({ document, label, setting }: SliderProps): VNode {
  const { level } = document;
  const { end, max, step } = SLIDES[setting];
  const value = environmentOf(level.kind, level.environment)[setting];
  const trial = useRef<Edit | undefined>(undefined);
  const show = (next: number): void => {
    trial.current?.revert();
    trial.current = changingEnvironment(level, { [setting]: next });
    trial.current.apply();
    document.changed();
  };
  const finish = (): void => {
    if (trial.current) document.record("Change environment", trial.current);
    trial.current = undefined;
  };
  return (
    <>
      <input
        type="range"
        aria-label={`${label}: slider`}
        min={0}
        max={end}
        step={step}
        value={value}
        onInput={(event) => show(event.currentTarget.valueAsNumber)}
        onChange={finish}
        onPointerUp={finish}
      />
      <NumberInput
        label={label}
        value={value}
        min={0}
        max={max}
        decimal
        onChange={(next) => change(document, { [setting]: next })}
      />
    </>
  );
}

/** The level dialog's page for what surrounds the level and lights it. */
export function EnvironmentForm({ app: { editor } }: PanelProps): VNode {
  const { document, level, project } = editor;
  const { sky, sea, sunColor, ambientColor, background } = environmentOf(level.kind, level.environment);
  const is3D = level.kind === "3d";
  const setHeight = (metres: number): void =>
    change(document, { playerHeight: metres === playerHeightOf({}, project.cellSize) ? undefined : metres });
  return (
    <>
      <Row label="Where">
        <Choice
          label="Where"
          value={sky ? "sky" : ""}
          options={SKIES}
          onChange={(value) => change(document, { sky: value === "sky" })}
        />
      </Row>
      {!is3D && (
        <Row label="Backdrop">
          <Check
            label="One colour"
            checked={background !== undefined}
            onChange={(on) => change(document, { background: on ? FIRST_BACKGROUND : undefined })}
          />
          {background && (
            <ColorInput
              label="Background colour"
              value={background}
              onChange={(to) => change(document, { background: to })}
            />
          )}
        </Row>
      )}
      {is3D && (
        <>
          <Row label="">
            <Check label="In the sea" checked={sea} onChange={(on) => change(document, { sea: on })} />
          </Row>
          <h3>Sun</h3>
          <Row label="Light">
            <ColorInput label="Sun colour" value={sunColor} onChange={(to) => change(document, { sunColor: to })} />
            <Slider document={document} label="Sun energy" setting="sunEnergy" />
          </Row>
          <Row label="Bearing">
            <Slider document={document} label="Sun bearing" setting="sunBearing" />
          </Row>
          <Row label="Height" note="In degrees: clockwise from north, and above the horizon.">
            <Slider document={document} label="Sun height" setting="sunHeight" />
          </Row>
        </>
      )}
      <h3>Ambient light</h3>
      <Row label="Light" note={is3D ? "It reaches everything, in the shade too." : "It tints the whole level."}>
        <ColorInput
          label="Ambient colour"
          value={ambientColor}
          onChange={(to) => change(document, { ambientColor: to })}
        />
        <Slider document={document} label="Ambient energy" setting="ambientEnergy" />
      </Row>
      {is3D && (
        <>
          <h3>Player</h3>
          <Row label="Height" note="The starter player's, here and in Godot.">
            <span class="unit" data-unit="m">
              <NumberInput
                label="Player height"
                value={Number(playerHeightOf(level, project.cellSize).toPrecision(6))}
                {...METRES}
                onChange={setHeight}
              />
            </span>
          </Row>
        </>
      )}
      <Row label="">
        <button
          type="button"
          class="filled"
          disabled={!level.environment}
          onClick={() => document.apply("Reset environment", assign(level, "environment", undefined))}
        >
          Use the defaults
        </button>
      </Row>
    </>
  );
}
