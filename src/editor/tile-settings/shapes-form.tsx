import { Ban, WandSparkles } from "lucide-preact";
import type { VNode } from "preact";
import type { Tile } from "../../assets/tilesets/tiles.ts";
import { traceAlpha } from "../../assets/tilesets/trace-alpha.ts";
import type { TileCollider } from "../../model/tiles/tileset.ts";
import { type CollisionPreset, presetCollider, presetsFor, SOLID } from "../core/tilesets/collision-presets.ts";
import { Check, IconButton } from "../ui/controls.tsx";
import { type ChosenTiles, pictureSize } from "./chosen-tiles.ts";
import { PolygonEditor } from "./polygon-editor.tsx";

/** The settings of a tile that are polygons, each with its name in the list of undo. */
const SHAPE_NAMES = { collision: "collision", navigation: "navigation", occluders: "shadow" } as const;
export type ShapeKind = keyof typeof SHAPE_NAMES;

/** The page on which tiles get their colliders, the floor that agents walk on, or the outlines that cast shadows. */
export function ShapesForm({ chosen, kind }: { chosen: ChosenTiles; kind: ShapeKind }): VNode {
  const polygons: readonly TileCollider[] = chosen.first.settings[kind] ?? [];
  const isCollision = kind === "collision";
  const change = (polygonsFor: (tile: Tile) => readonly TileCollider[]): void =>
    chosen.change(`Change ${SHAPE_NAMES[kind]}`, (tile) => ({ [kind]: polygonsFor(tile) }));
  const traced = ({ picture }: Tile): TileCollider[] => {
    const pixels = picture && chosen.imageOf(picture)?.image;
    return pixels ? traceAlpha(pixels, picture.region).map((points) => ({ points })) : [];
  };
  const presetsOf = (tile: Tile): CollisionPreset[] =>
    presetsFor(tile, chosen.space).filter(({ oneWay }) => isCollision || !oneWay);
  const chosenPreset = presetsOf(chosen.first)
    .map((preset) => presetCollider(preset, pictureSize(chosen.first)))
    .findIndex(
      ({ points, oneWay }) =>
        polygons.length === 1 && String(polygons[0].points) === String(points) && !polygons[0].oneWay === !oneWay,
    );
  const setOneWay = (isOn: boolean): void =>
    change(({ settings }) => (settings.collision ?? []).map((each) => ({ ...each, oneWay: isOn || undefined })));
  return (
    <>
      <fieldset class="presets" aria-label="Presets">
        <IconButton label="None" icon={Ban} pressed={polygons.length === 0} onClick={() => change(() => [])} />
        {presetsOf(chosen.first).map((preset, index) => {
          return (
            <button
              key={preset.name}
              type="button"
              class="icon"
              aria-label={preset.name}
              data-tip={preset.name}
              aria-pressed={index === chosenPreset}
              onClick={() => change((tile) => [presetCollider(presetsOf(tile)[index] ?? SOLID, pictureSize(tile))])}
            >
              <svg viewBox="0 0 1 1" aria-hidden="true">
                <rect width={1} height={1} />
                <polygon points={preset.corners.join(" ")} />
                {preset.oneWay && <polygon points="0.5 0.4 0.8 0.85 0.2 0.85" />}
              </svg>
            </button>
          );
        })}
      </fieldset>
      <div class="beside">
        <IconButton
          label="Trace the picture"
          tip=""
          icon={WandSparkles}
          wide
          class="filled"
          onClick={() => change(traced)}
        />
        {isCollision && polygons.length > 0 && (
          <Check label="One-way" checked={polygons.every(({ oneWay }) => oneWay)} onChange={setOneWay} />
        )}
      </div>
      <div class="stage">
        <PolygonEditor
          key={`${kind} ${chosen.ids[0]}`}
          chosen={chosen}
          polygons={polygons}
          onChange={(all) => change(() => all)}
        />
      </div>
      <small>
        Click corner by corner to draw a polygon, and end on its first. Drag a corner to move it, or a side's dot to add
        one. The right button removes a corner.
      </small>
    </>
  );
}
