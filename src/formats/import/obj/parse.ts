import { getOrInsert } from "../../../base/collections.ts";
import { type Problem, problemIn } from "../../../base/problem.ts";
import type { Point } from "../../../geometry/vector.ts";
import { errorAt, lenientNumbersOf, numbersOf, type Statement, statementsOf, wordsOf } from "./statements.ts";

export interface FaceCorner {
  /** The position, followed by the vertex colour if there is one. */
  point: Point;
  uv?: Point;
  normal?: Point;
}

export interface Face {
  corners: FaceCorner[];
  /** Each of these names is empty if the file gives none. */
  object: string;
  group: string;
  material: string;
  smoothing: string;
}

interface ObjFile {
  faces: Face[];
  libraries: Set<string>;
  /** The value of a colour channel at full strength. It is 1, or 255 in files from some scanners. */
  white: number;
  problems: Problem[];
}

/** Lines, points and hints for renderers are skipped without a warning, since none of them adds a surface. */
const IGNORED = /^(l|p|vp|mg|lod|bevel|[cd]_interp|usemap|maplib|(shadow|trace)_obj)$/;

export function parseObj(path: string, text: string): ObjFile {
  const file: ObjFile = { faces: [], libraries: new Set(), white: 1, problems: [] };
  const lists: Lists = { points: [], uvs: [], normals: [] };
  const names = { object: "", group: "", material: "", smoothing: "" };
  const skipped = new Map<string, number>();
  for (const statement of statementsOf(path, text)) {
    const { keyword, rest, line } = statement;
    if (keyword === "v") {
      const point = numbersOf(statement, [3, 4, 6, 7]);
      // A fourth number alone is a weight, which only curves use.
      lists.points.push(point.length === 4 ? point.slice(0, 3) : point);
      if (point.length > 4 && Math.max(...point.slice(3)) >= 2) file.white = 255;
    } else if (keyword === "vt") lists.uvs.push(lenientNumbersOf(statement, [1, 2, 3]));
    else if (keyword === "vn") lists.normals.push(lenientNumbersOf(statement, [3]));
    else if (keyword === "f") file.faces.push({ corners: cornersOf(statement, lists), ...names });
    else if (keyword === "o") Object.assign(names, { object: rest, group: "" });
    else if (keyword === "g") names.group = rest;
    else if (keyword === "usemtl") names.material = rest;
    else if (keyword === "s") names.smoothing = /^(off|0)\b/i.test(rest) ? "" : rest;
    else if (keyword === "mtllib") file.libraries.add(rest);
    else if (!IGNORED.test(keyword)) getOrInsert(skipped, keyword, () => line);
  }
  file.problems = [...skipped].slice(0, 5).map(([keyword, line]) => {
    const what = `line ${line}: "${keyword.slice(0, 20)}" is left out, since only polygons are read.`;
    return problemIn(
      path,
      "warning",
      "not-imported",
      `${what} Convert curves and surfaces to meshes before exporting.`,
    );
  });
  return file;
}

type Lists = Record<"points" | "uvs" | "normals", Point[]>;

function cornersOf(statement: Statement, { points, uvs, normals }: Lists): FaceCorner[] {
  const words = wordsOf(statement);
  const fault = (what: string): Error => errorAt(statement, `${what}. Export the model again.`);
  if (words.length < 3) throw fault(`a face needs three corners or more, and this has ${words.length}`);
  const find = (list: Point[], number: string, kind: string): Point => {
    const index = Number(number);
    const found = list[index < 0 ? list.length + index : index - 1];
    if (found) return found;
    throw fault(`the face uses ${kind} ${number}, but they are counted from 1 and ${list.length} come before it`);
  };
  return words.map((word) => {
    const match = /^(-?\d+)(?:\/(-?\d+)?(?:\/(-?\d+)?)?)?$/.exec(word);
    if (!match) throw fault(`"${word.slice(0, 40)}" is no corner of a face, which is written like 7, 7/3 or 7/3/2`);
    const [, point, uv, normal] = match;
    return {
      point: find(points, point, "vertex"),
      uv: uv ? find(uvs, uv, "UV") : undefined,
      normal: normal ? find(normals, normal, "normal") : undefined,
    };
  });
}
