import { execFile } from "node:child_process";
import { errorIn, throwOnError } from "../../base/problem.ts";
import { exporterFor } from "../../formats/export/exporters.ts";
import { isOtherFormat } from "../../formats/export/output-names.ts";
import { DEFAULT_EXPORT } from "../../model/project.ts";
import { type ExportResult, NEEDS_CONSENT } from "../../protocol/messages.ts";
import type { BuildOptions, BuildReport } from "../build.ts";
import { packagePath } from "../package-files.ts";
import { realLocation, resolve } from "../paths.ts";
import { Refusal } from "./http.ts";
import type { ProjectFolder } from "./project-folder.ts";

/**
 * Builds the saved project into its export target. A project from someone else may name any path on the disk, so a
 * target whose real location is outside the project's folder is refused, unless the person has `allowed` that path.
 */
export async function exportProject(folder: ProjectFolder, force: boolean, allowed: string): Promise<ExportResult> {
  const { to, colliders, instancing, play } = (await folder.readProject()).export ?? DEFAULT_EXPORT;
  const place = resolve(folder.path, to);
  const real = await realLocation(place);
  if (real !== allowed && !(await folder.holds(place)))
    throw new Refusal(NEEDS_CONSENT, `${real} is outside the project's folder.`, real);
  // A project may have stored a folder such as `my.game`, which must not be refused as a file of an unknown kind.
  const output = exporterFor(place).ending || isOtherFormat(place) ? place : `${place}/`;
  const { written, removed, others, outside, notes, mainScene, problems } = await runBuild(folder.path, output, {
    colliders,
    instancing,
    play,
    force,
  });
  throwOnError(problems);
  return { place, written, removed, others, outside, notes, mainScene, problems };
}

/**
 * The build runs in a process of its own, so that the server can go on saving, and survives if the build runs out of
 * memory.
 */
function runBuild(project: string, place: string, options: BuildOptions): Promise<BuildReport> {
  const args = [packagePath("dist/cli/export-process.js"), project, place, JSON.stringify(options)];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { maxBuffer: 2 ** 28, windowsHide: true }, (error, report, log) => {
      if (report.endsWith("}\n")) return resolve(JSON.parse(report));
      console.error(log);
      const ending = error?.signal ?? `status ${error?.code}`;
      reject(
        errorIn(
          place,
          "internal-error",
          `the build ended with ${ending}. The window that runs the editor may say why.`,
        ),
      );
    });
  });
}
