/** Small LDtk projects and Tiled maps with objects, references and worlds. */

export const ldtkField = (__identifier, __type, __value) => ({ __identifier, __type, __value });

export const ldtkReference = (entityIid, levelIid) => ({ entityIid, levelIid, layerIid: "layer", worldIid: "world" });

export const ldtkEntity = (__identifier, iid, px, ...fieldInstances) => ({
  __identifier,
  iid,
  px,
  width: 16,
  height: 16,
  fieldInstances,
});

/** A level of 64 x 32 pixels, whose `iid` is its name in lower case. It has only a layer of entities. */
export const ldtkLevel = (identifier, more = {}, entityInstances = []) => ({
  identifier,
  iid: identifier.toLowerCase(),
  pxWid: 64,
  pxHei: 32,
  layerInstances: [
    {
      __identifier: "Things",
      __type: "Entities",
      __cWid: 4,
      __cHei: 2,
      __gridSize: 16,
      layerDefUid: 1,
      entityInstances,
    },
  ],
  ...more,
});

const LEVER = ldtkEntity(
  "Lever",
  "l1",
  [16, 16],
  ldtkField("opens", "EntityRef", ldtkReference("g1", "cave")),
  ldtkField("alerts", "Array<EntityRef>", [ldtkReference("g2", "hill"), null]),
  ldtkField("route", "Array<Point>", [
    { cx: 1, cy: 1 },
    { cx: 3, cy: 0 },
  ]),
  ldtkField("home", "Point", { cx: 0, cy: 0 }),
  ldtkField("speed", "Float", 3),
  ldtkField("item", "LocalEnum.Item", "Key"),
  ldtkField("gold", "Int", null),
);

/** Two levels side by side. A lever in the first refers to a gate in each. */
export const LDTK_WORLD = {
  defs: { enums: [{ identifier: "Item", values: [{ id: "Sword" }, { id: "Key" }] }] },
  worldLayout: "Free",
  levels: [
    ldtkLevel("Cave", { worldX: 0, worldY: 0, fieldInstances: [ldtkField("gravity", "Float", 2)] }, [
      LEVER,
      ldtkEntity("Gate", "g1", [48, 16]),
    ]),
    ldtkLevel("Hill", { worldX: 64, worldY: -16 }, [ldtkEntity("Gate", "g2", [0, 0])]),
  ],
};

export const tiledProperty = (name, type, value) => `<property name="${name}" type="${type}" value="${value}"/>`;

export const tiledObject = (attributes, ...properties) =>
  `<object ${attributes}><properties>${properties.join("")}</properties></object>`;

/** A map of 4 x 2 cells. */
export const tiledMap = (body = "", side = 16) =>
  `<map width="4" height="2" tilewidth="${side}" tileheight="${side}">${body}</map>`;
