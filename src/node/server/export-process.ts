/** The program that `export.ts` starts for an export from the editor. It prints the build's report, or its problems, as JSON. */
import { problemsOf } from "../../base/problem.ts";
import { build } from "../build.ts";

const [project, place, options] = process.argv.slice(2);
const report = await build(project, place, JSON.parse(options)).catch((error: unknown) => ({
  problems: problemsOf(error),
}));
console.log(JSON.stringify(report));
