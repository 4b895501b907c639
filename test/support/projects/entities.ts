import { NO_LOOK } from "../../../src/assets/game-scene.ts";
import { AssetStore } from "../../../src/assets/store.ts";
import { Editor } from "../../../src/editor/core/editor.ts";
import { handlesOf } from "../../../src/editor/core/entities/handles.ts";
import { entityTool } from "../../../src/editor/core/tools/entities.ts";
import { Layer } from "../../../src/index.ts";

/** What has been read of a chest's scene. */
export const CHEST = {
  kind: "3d",
  fields: [
    { name: "gold", type: "int", min: 0, max: 100, default: 5 },
    { name: "weight", type: "float" },
    { name: "key", type: "entity", godotType: "NodePath" },
    { name: "loot", type: "list", of: { type: "entity" } },
  ],
  otherProperties: ["visible"],
  look: NO_LOOK,
};

export function levelWith(name, entities, more = {}) {
  const layer = new Layer("Things");
  for (const entity of entities) layer.entities.set({ type: "marker", at: [0, 0, 0], ...entity });
  return { kind: "3d", name, file: `${name}.level.json`, seed: 0, layers: [layer], ...more };
}

/** A project of these levels, with the type "chest". */
export function gameOf(levels, more = {}) {
  const entities = [{ name: "chest", scene: "chest.tscn" }];
  return {
    project: { cellSize: [1, 1, 1], chunkSize: 64, families: [], entities, levels: [levels].flat(), ...more },
    assets: new AssetStore({ scenes: new Map([["chest.tscn", CHEST]]) }),
  };
}

/**
 * The entity tool, worked as the mouse works it, over a floor at y = 0. The mouse is given as the point that it is over,
 * and looks down at that from the south, or in a 2D level from straight above.
 */
export class EntityDriver {
  constructor({ project, assets }) {
    this.editor = new Editor(project, assets);
    this.editor.chooseTool(entityTool);
  }

  pointerAt(point, { entity, handle, isAdding = false, within = [], surface } = {}) {
    const direction = this.editor.level.kind === "2d" ? [0, -1, 0] : [0, -1, -1];
    const onFloor = ({ origin, direction }) => ({
      point: origin.map((value, axis) => value - (direction[axis] * origin[1]) / direction[1]),
      normal: [0, 1, 0],
    });
    const isWanted = (each) => handle && Object.entries(handle).every(([key, value]) => each[key] === value);
    const aim = {
      screen: [point[0] * 40, (point[2] - point[1]) * 40],
      ray: { origin: point.map((value, axis) => value - 20 * direction[axis]), direction },
      isAdding,
      cast: (ray) => surface ?? onFloor(ray),
      entity: () => entity,
      handleAmong: (handles) => handles.find(isWanted),
      entitiesUpTo: () => within,
    };
    return { aim };
  }

  /** `over` says what is under the mouse. Returns the drag, which is still to be released. */
  press(path, over = {}) {
    const drag = entityTool.press(this.editor, this.pointerAt(path[0], over));
    for (const point of path) drag?.move(this.pointerAt(point, over));
    return drag;
  }

  drag(path, over = {}) {
    this.press(path, over)?.release();
  }

  click(point, over = {}) {
    this.drag([point], over);
  }

  get(id) {
    return this.editor.entityIndex.find(id)?.entity;
  }

  get handles() {
    return handlesOf(this.editor);
  }

  get ids() {
    return this.editor.entityIndex.shown.map(({ entity }) => entity.id);
  }

  open(name) {
    this.editor.document.open(this.editor.project.levels.find((level) => level.name === name));
  }
}
