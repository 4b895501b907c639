import { to2D } from "../../base/space.ts";
import type { EditorMode } from "../app.ts";
import { isTopDown } from "../core/level-kinds.ts";
import { turnSelection } from "../core/selection-edits.ts";
import { reshapeBrush } from "../core/tilesets/grabbing.ts";
import { PartForm } from "../part-rules/part-form.tsx";
import { play2D, startAtMouse } from "../play/play-2d.ts";
import { offerImages } from "../tilesets/dropped-images.ts";
import { isHoldingTiles, TILE_COMMANDS } from "../tilesets/tile-commands.ts";
import { COMMANDS_2D } from "./commands.ts";
import { DropHint2D } from "./drop-hint.tsx";
import { thumbnailOf } from "./entities/scene-sprites.ts";
import { LevelSettings2D, SharedSettings2D } from "./level-settings.tsx";
import { Palette2D } from "./palette.tsx";
import { Status2D, ViewControls2D } from "./panels.tsx";

/** The editor's mode for 2D levels. */
export const MODE_2D: EditorMode = {
  Palette: Palette2D,
  CellPanel: PartForm,
  ViewControls: ViewControls2D,
  Status: Status2D,
  LevelSettings: LevelSettings2D,
  SharedSettings: SharedSettings2D,
  DropHint: DropHint2D,

  commands: [...Object.values(COMMANDS_2D), ...Object.values(TILE_COMMANDS)],
  mouseHelp: [["Erase", ["Right-click", "Right-drag"]]],
  playHint: (level) =>
    isTopDown(level)
      ? "The arrow keys or WASD walk, Shift runs, and C shows colliders. Escape returns."
      : "The arrow keys or A and D run, Space jumps, and C shows colliders. Escape returns.",
  basics: (level) => [
    ["Click or drag", "paint what is chosen in the palette"],
    ["Right button", "erase"],
    ["Space-drag, scroll", "pan, zoom"],
    ["P", isTopDown(level) ? "walk around in it" : "run and jump in it"],
  ],
  toolHint({ tiles, defaultLayers, tool, brush }) {
    const isAdding = tool.value.options?.includes("mode") && brush.mode.value === "add";
    const isDeck = tiles.isWalkable && defaultLayers.areInUse && tiles.chosenTerrain?.role === "deck";
    return isAdding && isDeck
      ? "Start a bridge at its bank, and it takes that land's height. The right button erases."
      : undefined;
  },

  entityThumbnail: (_, { gameScene }) => thumbnailOf(gameScene?.look),

  problems({ editor, view2D: { art, live } }) {
    const ofTerrain = [...editor.tiles.terrains.values()].flatMap((terrain) => art.ofTerrain(terrain).problems);
    const ofTilesets = [...editor.tiles.tilesets.values()].flatMap((tileset) => art.sheets.problemsOfTileset(tileset));
    const ofLayers = editor.level.layers.flatMap(({ style }) => art.sheets.problemsOf(style.image?.path));
    const ofRules = art.sheets.problemsIn(editor.project.parts);
    // One image may serve several rules, terrains and tilesets, and its problem is listed once.
    return [...new Set([...ofRules, ...ofTerrain, ...ofTilesets, ...ofLayers, ...live.problems.value])];
  },
  acceptDrop: offerImages,
  turn: (app) => (isHoldingTiles(app) ? reshapeBrush(app.editor, "turn") : turnSelection(app.editor)),
  play: (app, atMouse) => play2D(app, atMouse ? startAtMouse(app) : undefined),
  playAt: (app, { at, velocity }) => play2D(app, to2D(at), velocity),
};
