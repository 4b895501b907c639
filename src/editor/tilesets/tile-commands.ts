import type { App, Command } from "../app.ts";
import { grabSelection, reshapeBrush } from "../core/tilesets/grabbing.ts";
import type { Laying } from "../core/tilesets/tile-brush.ts";
import { COMMANDS, command, isHoldingCells } from "../input/commands.ts";

/** Whether the keys that flip and turn mean the brush's tiles, and not a selection. */
export const isHoldingTiles = (app: App): boolean => app.editor.tileBrush.pattern !== undefined && !isHoldingCells(app);

const onBrush = (label: string, keys: string, run: Command["run"]): Command =>
  command("Painting", label, keys, run, { when: isHoldingTiles, after: COMMANDS.turn });

const laying = (label: string, keys: string, way: Laying): Command =>
  onBrush(label, keys, ({ editor }) => Object.assign(editor.tileBrush.laying, { value: way }));

/** The commands for painting a tileset's tiles. */
export const TILE_COMMANDS = {
  flipX: onBrush("Flip the tiles left-right", "Shift+X", ({ editor }) => reshapeBrush(editor, "left-right")),
  flipY: onBrush("Flip the tiles up-down", "Shift+Z", ({ editor }) => reshapeBrush(editor, "up-down")),
  stamp: laying("Stamp the tiles", "4", "stamp"),
  random: laying("Paint the tiles at random", "5", "random"),
  stretch: laying("Stretch the tiles", "6", "stretch"),
  grab: command("Selection", "Paint with the selected tiles", "Shift+B", ({ editor }) => grabSelection(editor), {
    when: ({ editor }) => editor.selection.box.value !== undefined && editor.tiles.tilesets.size > 0,
    after: COMMANDS.paste,
  }),
} satisfies Record<string, Command>;
