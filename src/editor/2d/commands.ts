import type { Command } from "../app.ts";
import { isTopDown } from "../core/level-kinds.ts";
import { toggleCommand } from "../input/commands.ts";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";

/** The commands that only 2D levels have. */
export const COMMANDS_2D = {
  finalArt: toggleCommand("Icons or final art", "V", ({ view2D }) => view2D.display.finalArt),
  outlines: toggleCommand("Outlines and lengths", "O", ({ view2D }) => view2D.display.outlines),
  entrances: toggleCommand("Entrances and rails", "E", ({ editor }) => editor.tiles.showsEntrances, {
    only: isTopDown,
    whilePlaying: true,
  }),
  colliders: toggleCommand("Colliders", "C", () => showsColliders, { whilePlaying: true }),
  unreachable: toggleCommand("Unreachable land", "U", ({ view2D }) => view2D.display.unreachable, {
    only: isTopDown,
    whilePlaying: true,
  }),
  lighting: toggleCommand("Lighting", "Shift+L", ({ view2D }) => view2D.display.lighting, { whilePlaying: true }),
  animation: toggleCommand("Animation", "Shift+N", ({ view2D }) => view2D.display.animation),
  parallax: toggleCommand("Parallax", "Shift+K", ({ view2D }) => view2D.display.parallax),
  masks: toggleCommand("Masks", "Shift+O", () => showsMasks),
  grid: toggleCommand("Grid", "Shift+G", ({ view2D }) => view2D.display.grid),
} satisfies Record<string, Command>;
