import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { templateSheet } from "../../src/assets/built-in/kit-template.ts";
import { writeKitSheet } from "../../src/formats/export/gltf/write.ts";
import { drawing, scratch, writePixels } from "../support/disk.ts";
import { describeCoarseEditor } from "../support/editor-suite.ts";
import { box, madeUpPack, writePack } from "../unit/packs/made-up-pack.ts";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => !path.startsWith("."))
    .sort();

async function saved(tab, folder) {
  await tab.save();
  return JSON.parse(readFileSync(join(folder, "tilewright.json"), "utf8"));
}

const roleOf = ({ packs }, model) => packs[0].models.find(({ name }) => name === model)?.role;

describeCoarseEditor("a dropped pack", ({ start }) => {
  it("is corrected by dragging, added, updated by another drop, renamed and removed", async () => {
    const source = join(scratch({ "Crypt/License.txt": "CC0", "Crypt/GLB/cut.glb": "cut" }), "Crypt");
    writePack(join(source, "GLB"), madeUpPack());
    await writePixels(
      join(source, "Preview.png"),
      drawing(2, 2, () => [9, 9, 9]),
    );
    const { tab, page, folder } = await start();
    const group = (name) => page.getByRole("region", { name, exact: true });
    const inList = (name) => page.getByRole("navigation", { name: "Groups" }).getByRole("button", { name });

    await tab.drop(source);
    await page.getByText(/cut\.glb: .* It is left out/).waitFor();
    await tab.button("Floor_Small").dragTo(inList("Props"));
    await group("Props").getByRole("button", { name: "Floor_Small" }).waitFor();
    await page.getByLabel("Search models").fill("wood");
    await tab.button("Floor_Wood").click();
    await tab.button("Wall_Wood").click({ modifiers: ["ControlOrMeta"] });
    await page.getByLabel("Group", { exact: true }).selectOption("Props");
    await tab.press("Add pack");
    await tab.told('Added "Crypt", with 18 models');
    const first = await saved(tab, folder);
    expect(["Wall", "Floor_Small", "Floor_Wood", "Wall_Wood"].map((name) => roleOf(first, name))).toEqual([
      "wall",
      undefined,
      undefined,
      undefined,
    ]);
    expect(readdirSync(join(folder, "packs/Crypt")).sort()).toEqual(["GLB", "License.txt"]);
    expect(readdirSync(join(folder, "packs/Crypt/GLB"))).toHaveLength(18);

    writePack(join(source, "GLB"), [{ name: "Floor_Big", mesh: box([-3, -0.1, -3], [3, 0, 3]) }]);
    await tab.drop(source);
    await tab.type("Name", "Tomb");
    await tab.press("Update pack");
    await tab.told('Updated "Tomb", with 19 models');
    const second = await saved(tab, folder);
    expect(second.packs).toMatchObject([{ name: "Tomb", path: "packs/Crypt" }]);
    expect([roleOf(second, "Floor_Big"), roleOf(second, "Floor_Small"), second.families.at(-1).kit]).toEqual([
      "floor",
      undefined,
      "Tomb",
    ]);

    await tab.reload();
    await tab.press("Pack Tomb", "Remove pack");
    await tab.told('Removed "Tomb"');
    expect((await saved(tab, folder)).packs).toBeUndefined();
  });

  it("leaves no files if it is cancelled or refused, and names a format that is not read", async () => {
    const { tab, page, folder } = await start();
    const before = filesIn(folder);
    const source = join(scratch(), "Crypt");
    writePack(source, madeUpPack());
    await tab.drop(source);
    await page.getByRole("dialog", { name: "Import Crypt" }).getByRole("button", { name: "Cancel" }).click();
    await tab.dropFile("cut.glb", "cut");
    await tab.told("Nothing was added. cut.glb: this is not a whole glTF");
    await tab.drop(join(scratch({ "Castle/wall.fbx": "", "Castle/wall.png": "" }), "Castle"));
    await tab.told("Castle: Tilewright does not read the .fbx format");
    expect(filesIn(folder)).toEqual(before);
  });

  it("is an atlas if it is only textures and their material", async () => {
    const source = join(scratch({ "Stone/stone.tres": '[gd_resource type="StandardMaterial3D" format=3]' }), "Stone");
    await writePixels(
      join(source, "wall.png"),
      drawing(2, 2, () => [9, 9, 9]),
    );
    const { tab, folder } = await start();
    await tab.drop(source);
    await tab.press("Done");
    expect((await saved(tab, folder)).atlases).toMatchObject([{ name: "Stone" }]);
  });

  it("that is one kit updates that kit when it is dropped again, under its new name", async () => {
    const [path, tiles] = [join(scratch(), "rocks.glb"), templateSheet("15")];
    writeFileSync(path, Buffer.concat(writeKitSheet(tiles.filter(({ name }) => name !== "0"))));
    const { tab, page, folder } = await start();
    await tab.drop(path);
    await tab.type("Kit name", "cliffs");
    await tab.press("Paint with it");
    writeFileSync(path, Buffer.concat(writeKitSheet(tiles)));
    await tab.drop(path);
    await tab.press("Update", "Kit sheet");
    await page.getByText("47 of 47 masks are covered").waitFor();
    await tab.press("Paint with it");
    expect((await saved(tab, folder)).kits).toMatchObject([{ name: "cliffs", path: "kits/rocks/rocks.glb" }]);
  });
});
