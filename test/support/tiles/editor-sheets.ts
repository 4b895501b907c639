/** Adds levels and sheets in a browser tab, and picks tiles, all with the mouse. */
import { cpSync } from "node:fs";
import { scratch } from "../disk.ts";

export async function openEmptyProject({ newServer, newProfile, newTab }) {
  const folder = scratch();
  cpSync("examples/empty", folder, { recursive: true });
  return { folder, tab: await newTab(await newProfile(), (await newServer(folder)).url) };
}

/** `kind` is "side view" or "top-down", and `choices` has values for the level's settings, by their labels. */
export async function addLevel(tab, kind, choices = {}) {
  await tab.press("Add a level", `2D, ${kind}`);
  for (const [name, value] of Object.entries(choices))
    await tab.page.getByRole("combobox", { name, exact: true }).selectOption(value);
  await tab.press("Done");
}

/** Accepts the dialog that a drop of images has opened. */
export async function acceptDrop(tab) {
  const dialog = tab.page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await dialog.waitFor({ state: "hidden" });
}

/** Drags over a sheet of so many columns and rows, after scrolling to the first tile if need be. */
export async function pickTiles(tab, [columns, rows], from, to = from, label = "Tiles to paint") {
  const sheet = tab.button(label);
  await tab.frames();
  const { width, height } = await sheet.boundingBox();
  const placeOf = ([column, row]) => ({ x: ((column + 0.5) / columns) * width, y: ((row + 0.5) / rows) * height });
  await sheet.hover({ position: placeOf(from) });
  await tab.page.mouse.down();
  await sheet.hover({ position: placeOf(to) });
  await tab.page.mouse.up();
}
