/** Models the dungeon template's pack and its things: `npx tsx scripts/dungeon/main.ts`. */
import { mkdir, writeFile } from "node:fs/promises";
import { DECOR } from "./decor.ts";
import { FLOORS, STAIRS } from "./floors.ts";
import { FURNITURE } from "./furniture.ts";
import { glbOf } from "./glb.ts";
import { LIGHTS } from "./lights.ts";
import { THINGS } from "./things.ts";
import { PIERCED_WALLS, POSTS, WALLS } from "./walls.ts";

const FOLDER = "examples/dungeon";
const PACK = [...FLOORS, STAIRS, ...WALLS, ...PIERCED_WALLS, ...POSTS, ...LIGHTS, ...FURNITURE, ...DECOR];

await mkdir(`${FOLDER}/things`, { recursive: true });
await writeFile(`${FOLDER}/dungeon.glb`, await glbOf(PACK, "vertices"));
for (const [name, model] of Object.entries(THINGS))
  await writeFile(`${FOLDER}/things/${name}.glb`, await glbOf([model], "materials"));
