import { counted, type Problem, problem, quoteAll } from "../../base/problem.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { describeStraddling } from "../../geometry/assign-slices.ts";
import { type Atlas, findSlice } from "../../geometry/atlas.ts";
import type { Project } from "../../model/project.ts";
import { FACINGS, type FamilyTexture, type SliceName } from "../../model/settings/atlas-settings.ts";
import type { AssetStore } from "../store.ts";
import { loadedFamily } from "./families.ts";
import { hasTileMap, ownSlices } from "./family-texture.ts";
import type { Kit } from "./kit.ts";

const warning = (code: ProblemCode, message: string): Problem => problem("warning", code, message);
const error = (code: ProblemCode, message: string): Problem => problem("error", code, message);

/**
 * Finds what keeps families from showing the slices that were meant. `override` names a kit to use in place of their
 * own.
 */
export function textureProblems(project: Pick<Project, "families">, assets: AssetStore, override?: string): Problem[] {
  const problems = project.families.flatMap((family) => {
    if (!family.texture) return [];
    const { kit, kitName, texture } = loadedFamily(family, assets, override);
    if (!texture)
      return error(
        "not-loaded",
        `Family "${family.name}" names the atlas "${family.texture.atlas}", which is not loaded.`,
      );
    return texture.slices
      ? namedSliceProblems(family.name, family.texture, texture.atlas)
      : kitSliceProblems(kitName, kit, texture.atlas);
  });
  return [...new Map(problems.map((each) => [each.message, each])).values()];
}

function namedSliceProblems(family: string, texture: FamilyTexture, atlas: Atlas): Problem[] {
  const names = atlas.slices.flatMap(({ name, empty }) => (name === undefined || empty ? [] : name));
  const known = `0 to ${atlas.slices.length - 1}${names.length > 0 ? `, or one of ${quoteAll(names)}` : ""}`;
  return FACINGS.flatMap((facing) => {
    const name: SliceName | undefined = texture[facing];
    if (name === undefined) return [];
    const slice = findSlice(atlas, name);
    const whose = `Family "${family}" names slice ${JSON.stringify(name)} for its ${facing}`;
    if (slice === undefined)
      return error("unknown-name", `${whose}, which the atlas "${atlas.name}" does not have. Use ${known}.`);
    return atlas.slices[slice].empty
      ? warning("empty-slice", `${whose}, which has no image in the atlas "${atlas.name}".`)
      : [];
  });
}

function kitSliceProblems(kitName: string, { shapes }: Kit, atlas: Atlas): Problem[] {
  if (!shapes.some((shape) => shape.mesh().some(hasTileMap))) {
    const advice = "Give its tiles four UV maps, or name slices for the family's top and sides in a project.";
    return [
      warning(
        "missing-uv-maps",
        `${kitName}: nothing in this kit chooses a slice of the atlas "${atlas.name}". ${advice}`,
      ),
    ];
  }
  const found = shapes.map((shape) => ({ name: shape.name, ...ownSlices(shape.mesh(), atlas) }));
  const straddling = found.flatMap(({ name, straddling }) => straddling.map((face) => ({ name, face })));
  const used = new Set(found.flatMap(({ slices }) => [...slices.values()]));
  const problems = [...used]
    .filter((slice) => atlas.slices[slice].empty)
    .map((slice) =>
      warning("empty-slice", `${kitName}: it uses slice ${slice}, which has no image in the atlas "${atlas.name}".`),
    );
  if (straddling.length === 0) return problems;
  const [{ name, face }] = straddling;
  const place = face.centre.map((at) => Number(at.toFixed(2))).join(", ");
  const others = `So it is with ${counted(straddling.length - 1, "more face")}.`;
  const first = `${kitName}: in "${name}", the face at (${place}) of the cell ${describeStraddling(face)}`;
  return [...problems, warning("face-across-slices", straddling.length > 1 ? `${first} ${others}` : first)];
}
