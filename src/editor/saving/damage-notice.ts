import { signal } from "@preact/signals";
import type { Notices } from "../core/notices.ts";
import type { DamagedFile } from "./disk-state.ts";
import type { Answers } from "./merge.ts";

/** Tells the person which of the project's files are missing or broken on disk, and offers to write them again. */
export class DamageNotice {
  readonly files = signal<readonly DamagedFile[]>([]);
  private readonly notices: Notices;
  private readonly save: (answers?: Answers) => unknown;

  constructor(notices: Notices, save: (answers?: Answers) => unknown) {
    this.notices = notices;
    this.save = save;
  }

  /** `replaceable` are the damaged files for which the document is known to hold an earlier version. */
  show(damaged: readonly DamagedFile[], replaceable: readonly DamagedFile[]): void {
    const { notices } = this;
    // A notice that was dismissed does not come back until there is something new to say.
    if (JSON.stringify(damaged) === JSON.stringify(this.files.peek())) return;
    this.files.value = damaged;
    const broken = damaged.find(({ isMissing }) => !isMissing);
    if (damaged.length === 0) notices.close("disk");
    else if (broken) {
      const text = `The project changed on disk and cannot be read, so this is still the earlier one. ${broken.reason}`;
      const replace = { label: "Replace the file", run: () => this.save(new Map([[broken.path, "mine"]])) };
      notices.show("disk", { kind: "error", text, action: replaceable.includes(broken) ? replace : undefined });
    } else {
      const text = `Missing on disk: ${damaged.map(({ path }) => path).join(", ")}. This tab still has all of it.`;
      notices.show("disk", { kind: "error", text, action: { label: "Save it again", run: () => this.save() } });
    }
  }
}
