import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, it } from "vitest";
import { importProject } from "../../../src/node/commands/import/import-project.ts";
import { build } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { pathsUnder } from "../../support/formats/tile-maps.ts";
import { runGodot } from "../../support/godot.ts";
import { describePublicFiles, describeWith } from "../../support/needs.ts";
import { compared, drawnByGodot, drawnByTiled } from "../../support/tiles/drawn-maps.ts";
import { writeMadeUpMaps } from "../../support/tiles/made-up-maps.ts";

const FIRST_SEED = Number(process.env.TILEWRIGHT_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.TILEWRIGHT_RUNS ?? 1) }, (_, run) => FIRST_SEED + run);
/** The share of the pixels that Tiled draws which may differ. */
const TOLERANCE = 0.002;

/** Every other row of these starts on half a pixel. */
const ODD_DIAMONDS = `<map orientation="isometric" tilewidth="22" tileheight="11" width="4" height="5">
  <tileset firstgid="1" source="plain.tsx"/><tileset firstgid="5" source="wide.tsx"/>
  <layer width="4" height="5"><data encoding="csv">${Array.from({ length: 20 }, (_, index) => 1 + (index % 7))}</data></layer></map>`;

/** A game does not draw shapes, and Godot draws text in its own way. */
function hasOnlyShapes(map) {
  const text = readFileSync(map, "utf8");
  return text.includes("<object ") && !/<object [^>]*(gid|template)=/.test(text);
}

describeWith("tiled", "a Tiled map", (tiled) =>
  describeWith("godot", "is drawn as Tiled draws it", (godot) => {
    /**
     * Has Godot draw each map as it is built, and as it is built after an import, and has Tiled draw the map that is written
     * from the import. Returns the ways in which a picture differs, and how many pixels were compared.
     */
    async function differences(maps, box, sourceOf = (map) => map) {
      const game = scratch({ "project.godot": "config_version=5\n" });
      const [scenes, results] = [[], []];
      for (const map of maps) {
        const [name, project] = [basename(map, ".tmx"), scratch()];
        const [source, written] = [sourceOf(map), join(scratch(), "map.tmj")];
        await importProject(map, project, { strict: true });
        await build(project, written, { strict: true });
        const whole = await drawnByTiled(tiled, map, box);
        results.push({ name, way: "written", ...compared(whole, await drawnByTiled(tiled, written, box)) });
        const expected = hasOnlyShapes(map) ? await drawnByTiled(tiled, map, box, ["--hide-object-layers"]) : whole;
        for (const [way, input] of Object.entries({ built: source, imported: project })) {
          await build(input, join(game, name, way), { strict: true });
          const [scene] = pathsUnder(join(game, name, way), /^[^/]*\.tscn$/);
          scenes.push({ name, way, expected, scene: `res://${name}/${way}/${basename(scene)}` });
        }
      }
      runGodot(godot, game, ["--import"]);
      const pictures = drawnByGodot(
        godot,
        game,
        scenes.map(({ scene }) => ({ scene, box })),
      );
      results.push(
        ...scenes.map(({ name, way, expected }, index) => ({ name, way, ...compared(expected, pictures[index]) })),
      );
      return {
        unlike: results.filter(({ drawn, differing }) => differing > TOLERANCE * drawn),
        drawn: results.reduce((sum, { drawn }) => sum + drawn, 0),
      };
    }

    function savedAsJson(map) {
      const saved = map.replace(/tmx$/, "tmj");
      expect(spawnSync(tiled, ["--export-map", map, saved]).status).toBe(0);
      return saved;
    }

    it.each(SEEDS)(
      "on every grid, from XML and from JSON (seed %i)",
      async (seed) => {
        const maps = await writeMadeUpMaps(scratch(), seed);
        maps.push(join(dirname(maps[0]), "odd-diamonds.tmx"));
        writeFileSync(maps.at(-1), ODD_DIAMONDS);
        const { unlike, drawn } = await differences(maps, [-130, -130, 450, 470], (map) =>
          maps.indexOf(map) % 3 === 0 ? savedAsJson(map) : map,
        );
        expect(unlike).toEqual([]);
        expect(drawn).toBeGreaterThan(maps.length * 3 * 5000);
      },
      300_000,
    );

    describePublicFiles("if it is another person's", (folder) => {
      it("with its shapes in Tiled, and without them in Godot", async () => {
        const copy = scratch();
        cpSync(join(folder, "rs-tiled/assets"), copy, { recursive: true });
        // The maps in other encodings have the same cells. One has nothing in it, and one has only text.
        const maps = pathsUnder(copy, /\.tmx$/).filter(
          (map) => !/base64(?!_zlib_infinite)|object_groups|text_object/.test(basename(map)),
        );
        const { unlike, drawn } = await differences(maps, [-64, -64, 768, 640]);
        expect(unlike).toEqual([]);
        expect(drawn).toBeGreaterThan(3_000_000);
      }, 300_000);
    });
  }),
);
