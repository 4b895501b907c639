/** What each further thread of a build runs. See threads.ts. */
import { parentPort, workerData } from "node:worker_threads";
import { ChunkStore } from "../../compile/chunk-cache.ts";
import { solidJobs } from "../../compile/select.ts";
import { load } from "../../load/load.ts";
import { replayed } from "./recording.ts";
import { type Delivered, type MeshingJob, nextTask } from "./threads.ts";

const briefing = workerData as MeshingJob;
const { recording, input, options, products } = briefing;
const { project } = await load(replayed(recording), input, options);
const store = new ChunkStore(project, products, options);
const jobs = solidJobs(project, options);

for (let task = nextTask(briefing); task; task = nextTask(briefing)) {
  const meshed = store.mesh(jobs[task.job], task.chunk);
  const surfaces = meshed.meshes.flatMap((mesh) => mesh.surfaces);
  const addresses = surfaces.map(({ material }) => store.mesher.addressOf(material));
  // A material would be copied with all its textures, and would no longer be the same one.
  for (const surface of surfaces) Object.assign(surface, { material: undefined });
  const arrays = [...surfaces, meshed.collider ?? {}]
    .flatMap((part) => Object.values(part).flat())
    .filter(ArrayBuffer.isView);
  const delivered: Delivered = { job: task.job, meshed, addresses };
  parentPort?.postMessage(
    delivered,
    arrays.map(({ buffer }) => buffer as ArrayBuffer),
  );
}
