import { type Signal, useSignal } from "@preact/signals";
import { MousePointerClick, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { isBlank } from "../../assets/tilesets/transparency.ts";
import type { TileFrame, TileId } from "../../model/tiles/tileset.ts";
import { type FrameRun, framesOfRun, USUAL_FRAME_MS } from "../core/tilesets/frame-runs.ts";
import { Choice, IconButton, NumberInput, Row, Stepper, setter } from "../ui/controls.tsx";
import type { ChosenTiles } from "./chosen-tiles.ts";
import { TilePicture } from "./tile-picture.tsx";

const [PREVIEW_SIDE, FRAME_SIDE] = [96, 32];
const MILLISECONDS = { min: 1, max: 600_000 };
const DIRECTIONS = [
  ["0", "To the right"],
  ["1", "Below"],
] as const;

function Preview({ chosen }: { chosen: ChosenTiles }): VNode {
  const { frames = [] } = chosen.first;
  const step = useSignal(0);
  const frame = frames.at(step.value % frames.length);
  useEffect(() => {
    const timer = frame && setTimeout(() => step.value++, frame.duration);
    return () => clearTimeout(timer);
  }, [frame, step, step.value]);
  return <TilePicture chosen={chosen} picture={frame?.picture} side={PREVIEW_SIDE} />;
}

interface AnimationProps {
  chosen: ChosenTiles;
  /** Whether a click on the sheet adds frames, and does not choose other tiles. */
  addsFrames: Signal<boolean>;
}

export function AnimationForm({ chosen, addsFrames }: AnimationProps): VNode {
  const { tiles, ids, first } = chosen;
  const frames = first.settings.animation ?? [];
  const axis = useSignal<0 | 1>(frames.length > 1 && frames[0].tile[0] === frames[1].tile[0] ? 1 : 0);
  const run: FrameRun = {
    axis: axis.value,
    count: Math.max(frames.length, 1),
    duration: frames.at(0)?.duration ?? USUAL_FRAME_MS,
  };
  const isBlankTile = (id: TileId): boolean => {
    const picture = tiles.get(id)?.picture;
    const pixels = picture && chosen.imageOf(picture)?.image;
    return pixels ? isBlank(pixels, picture.region) : false;
  };
  const layOut = (change: Partial<FrameRun>): void =>
    chosen.change("Change animation", ({ settings }) => {
      const animation = framesOfRun(tiles, ids, settings.tile, { ...run, ...change }, isBlankTile);
      return { animation: animation.length > 1 ? animation : undefined };
    });
  const changeFrames = (change: (all: readonly TileFrame[]) => TileFrame[]): void =>
    chosen.change("Change animation", ({ settings }) => {
      const animation = change(settings.animation ?? []);
      return { animation: animation.length > 1 ? animation : undefined };
    });
  const setDuration = (duration: number, only?: number): void =>
    changeFrames((all) => all.map((frame, index) => (index === (only ?? index) ? { ...frame, duration } : frame)));
  const turn = (name: string): void => {
    axis.value = name === "1" ? 1 : 0;
    if (frames.length > 1) layOut({ axis: axis.value });
  };
  if (first.settings.tile[2]) return <small>An alternative plays the animation of its own tile.</small>;
  return (
    <>
      <div class="stage">
        <Preview chosen={chosen} />
      </div>
      <Row label="Frames" note={`They follow ${ids.length > 1 ? "this block of tiles" : "this tile"} in the sheet.`}>
        <Stepper
          label="Frames"
          caption=""
          value={run.count}
          min={1}
          max={256}
          onChange={(count) => layOut({ count })}
        />
        <Choice label="Frames lie" value={String(axis.value)} options={DIRECTIONS} onChange={turn} />
      </Row>
      {frames.length > 0 && (
        <Row label="Each lasts">
          <span class="unit" data-unit="ms">
            <NumberInput label="Each frame lasts" value={run.duration} {...MILLISECONDS} onChange={setDuration} />
          </span>
        </Row>
      )}
      {ids.length === 1 && (
        <IconButton
          label="Add frames by clicking the sheet"
          tip=""
          icon={MousePointerClick}
          wide
          class="filled"
          pressed={addsFrames.value}
          onClick={() => setter(addsFrames)(!addsFrames.value)}
        />
      )}
      <ol class="frames">
        {frames.map(({ duration }, index) => (
          <li key={index}>
            <TilePicture chosen={chosen} picture={first.frames?.[index]?.picture} side={FRAME_SIDE} />
            <span class="unit" data-unit="ms">
              <NumberInput
                label={`Frame ${index + 1} lasts`}
                value={duration}
                {...MILLISECONDS}
                onChange={(next) => setDuration(next, index)}
              />
            </span>
            <IconButton
              label={`Remove frame ${index + 1}`}
              tip=""
              icon={X}
              onClick={() => changeFrames((all) => all.toSpliced(index, 1))}
            />
          </li>
        ))}
      </ol>
    </>
  );
}
