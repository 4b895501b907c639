/**
 * Preloaded into the real command. Its main thread takes one chunk and leaves the rest to the others, which on a small
 * level would otherwise not be up in time to mesh any.
 */
import { isMainThread } from "node:worker_threads";

const { add } = Atomics;
let asked = 0;

if (isMainThread) {
  Atomics.add = (...args) => {
    if (asked++ === 0) return add(...args);
    console.error("The main thread is idle.");
    return Infinity;
  };
}
