import { signal } from "@preact/signals";
import { isTmjPath } from "../../base/files.ts";
import { counted, type Problem, problemsOf } from "../../base/problem.ts";
import { DEFAULT_EXPORT } from "../../model/project.ts";
import { type ExportResult, NEEDS_CONSENT } from "../../protocol/messages.ts";
import type { Editor } from "../core/editor.ts";
import { ask, ServerError } from "../server/requests.ts";

/** Has the server run `build` on the saved project, and says how that went. */
export class ExportRunner {
  readonly running = signal(false);
  /** The problems of the last export that are about the files that it wrote. */
  readonly problems = signal<Problem[]>([]);
  private readonly editor: Editor;
  private readonly folder: string;
  private lastDetails = "";

  constructor(editor: Editor, folder: string) {
    this.editor = editor;
    this.folder = folder;
  }

  async run(force = false): Promise<void> {
    const { document, notices } = this.editor;
    const { to } = document.project.export ?? DEFAULT_EXPORT;
    this.running.value = true;
    notices.close("export");
    try {
      const result = await this.build(force);
      if (result) this.report(to, result);
      else
        notices.show("export", { kind: "info", text: "Not exported. The export's settings can name another place." });
    } catch (error) {
      const forceable = problemsOf(error).some(({ fix }) => fix?.kind === "overwrite");
      const replace = { label: "Replace", run: () => this.run(true) };
      notices.fail("export", "Not exported.", error, forceable ? replace : undefined);
    } finally {
      this.running.value = false;
    }
  }

  /** Returns nothing if the export leaves the project's folder and the person does not allow that. */
  private async build(force: boolean, allow = ""): Promise<ExportResult | undefined> {
    try {
      return await ask<ExportResult>("export", null, { force: String(force), allow });
    } catch (error) {
      const place = error instanceof ServerError && error.status === NEEDS_CONSENT && error.problems[0].file;
      if (!place) throw error;
      return (await this.isAllowed(place)) ? this.build(force, place) : undefined;
    }
  }

  /** The answer is kept in the browser, since anything in the project's folder could have come with the project. */
  private async isAllowed(place: string): Promise<boolean> {
    const key = `export ${JSON.stringify([this.folder, place])}`;
    if (localStorage.getItem(key)) return true;
    const isYes = await this.editor.questions.confirm({
      title: "Export outside the project's folder?",
      text: "This project exports to:",
      items: [place],
      note: "If that is the place you expect, you will not be asked about it again.",
      action: "Export there",
    });
    if (isYes) localStorage.setItem(key, "allowed");
    return isYes;
  }

  private report(
    to: string,
    { place, written, removed, others, outside, notes = [], mainScene, problems }: ExportResult,
  ): void {
    const ofFiles = problems.filter(({ file }) => file === place || file?.startsWith(`${place}/`));
    this.problems.value = problems.filter(
      (each) =>
        ofFiles.includes(each) ||
        each.fix?.kind === "overwrite" ||
        each.code === "outside-godot-project" ||
        (isTmjPath(to) && each.code === "not-exported"),
    );
    const changes = [`${written.length > 0 ? counted(written.length, "file") : "no files"} changed`];
    if (removed.length > 0) changes.push(`${removed.length} removed`);
    const details = [
      ...(mainScene ? [`F5 now runs ${mainScene}.`] : []),
      ...ofFiles.map(({ message }) => message.replace(`${place}/`, "")),
      ...(others
        ? [
            `Left from earlier builds, to delete if they are no longer needed: ${others.join(", ")}. F5 may still run one of them.`,
          ]
        : []),
      ...(outside ?? []).map((file) => `Copied from outside the project: ${file}`),
      ...notes,
    ];
    // What is the same at each export stays on screen only the first time.
    const isNews = String(details) !== this.lastDetails;
    this.lastDetails = String(details);
    const text = `Exported to ${to}: ${changes.join(", ")}.`;
    this.editor.notices.show("export", { kind: "info", text, details: isNews ? details : [] });
  }
}
