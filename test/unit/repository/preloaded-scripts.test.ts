import { readFileSync } from "node:fs";
import { dirname, join } from "pathe";
import { expect, it } from "vitest";
import { PLAY_TEMPLATES } from "../../../src/formats/export/godot/play-templates.ts";

const named = (file, pattern) =>
  Array.from(readFileSync(file, "utf8").matchAll(pattern), ([, path]) => join(dirname(file), path));

/** The addon lies one folder higher in a game than it does beside the players here. */
const inPackage = (path) => path.replace(/^addons/, "godot/addons");

// Godot's export of selected scenes takes what scenes name, and does not read scripts.
it.each(Object.entries(PLAY_TEMPLATES))(
  "the scenes of the %s template name each script that it preloads",
  (_, template) => {
    const own = [template.script, ...Object.values(template.nodes)];
    const exported = new Set(own.map((file) => join("godot", template.source, file)));
    for (const file of exported)
      if (file.endsWith(".tscn")) for (const path of named(file, / path="(.*?)"/g)) exported.add(inPackage(path));
    const scripts = [...exported].filter((file) => file.endsWith(".gd"));
    const preloaded = scripts.flatMap((file) => named(file, /preload\("(.*?)"\)/g));
    expect(preloaded.filter((file) => !exported.has(file))).toEqual([]);
  },
);
