import type { App } from "../app.ts";
import type { DroppedFile } from "../server/uploads.ts";

export const isSceneDrop = (_files: readonly DroppedFile[]): boolean => false;

export async function addDroppedScenes(_app: App, _files: readonly DroppedFile[]): Promise<void> {}
