import { createRequire } from "node:module";
import type CliProgress from "cli-progress";

/** Work that ends sooner than this shows no progress bar, and does not even load the package that draws it. */
const QUIET_MS = 1000;

/** A progress bar on standard error. In a log, rather than a terminal, it is a line every two seconds. */
export function chunkProgress(): { update(done: number, total: number): void; stop(): void } {
  let bar: CliProgress.SingleBar | undefined;
  let next = performance.now() + QUIET_MS;
  return {
    update(done, total) {
      if (performance.now() < next) return;
      next = performance.now() + (process.stderr.isTTY ? 100 : 2000);
      if (bar) {
        // The work never yields, so the bar's own timer cannot draw it.
        bar.update(done);
        bar.render();
      } else if (done < total) {
        const { SingleBar }: typeof CliProgress = createRequire(import.meta.url)("cli-progress");
        bar = new SingleBar({
          format: "Meshing {bar} {value}/{total} chunks",
          noTTYOutput: true,
          clearOnComplete: true,
          linewrap: true,
        });
        bar.start(total, done);
      }
    },
    stop() {
      bar?.update(bar.getTotal());
      bar?.stop();
    },
  };
}
