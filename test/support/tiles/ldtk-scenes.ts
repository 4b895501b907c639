/** Draws an LDtk level by its own tile lists, as a Godot scene with a sprite for each tile. It shares no code with the reader. */

import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Lists the levels of a project, whose path is from the `game`'s folder, each with the text of its scene. */
export function scenesOfLdtk(game, path) {
  const { defs, levels, worlds = [] } = json(join(game, path));
  const inGame = (relative) => posix.join(posix.dirname(path), relative);
  return [...levels, ...worlds.flatMap((world) => world.levels)].map((listed) => {
    const level = listed.externalRelPath ? json(join(game, dirname(path), listed.externalRelPath)) : listed;
    const [images, nodes] = [[], []];
    const addSprite = (image, region, position, more) => {
      if (!image?.endsWith(".png") || !existsSync(join(game, inGame(image)))) return;
      if (!images.includes(image)) images.push(image);
      nodes.push(`[node name="Tile${nodes.length}" type="Sprite2D" parent="."]
texture = ExtResource("${images.indexOf(image)}")
centered = false
region_enabled = true
region_rect = Rect2(${region})
position = Vector2(${position})
${more}`);
    };
    const placing = level.__bgPos;
    if (placing) addSprite(level.bgRelPath, placing.cropRect, placing.topLeftPx, `scale = Vector2(${placing.scale})`);
    for (const layer of level.layerInstances.toReversed().filter(({ visible = true }) => visible)) {
      const { gridTiles = [], autoLayerTiles = [], __gridSize, __opacity = 1 } = layer;
      const { relPath, tileGridSize: side } = defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid) ?? {};
      const { tilePivotX = 0, tilePivotY = 0 } = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
      const left = (layer.__pxTotalOffsetX ?? 0) + tilePivotX * (__gridSize - side);
      const top = (layer.__pxTotalOffsetY ?? 0) + tilePivotY * (__gridSize - side);
      for (const { px, src, f, a = 1 } of [...gridTiles, ...autoLayerTiles]) {
        const look = `flip_h = ${Boolean(f & 1)}\nflip_v = ${Boolean(f & 2)}\nmodulate = Color(1, 1, 1, ${a * __opacity})`;
        addSprite(relPath, [...src, side, side], [left + px[0], top + px[1]], look);
      }
    }
    const textures = images.map(
      (image, id) => `[ext_resource type="Texture2D" path="res://${inGame(image)}" id="${id}"]`,
    );
    const text = ["[gd_scene format=3]", ...textures, '[node name="Level" type="Node2D"]', ...nodes, ""].join("\n");
    return { name: level.identifier, size: [level.pxWid, level.pxHei], text, isEmpty: nodes.length === 0 };
  });
}

/** Tiles that are stacked, flipped, faded and off the grid, in layers of three cell sizes, over a background. */
export function madeUpLdtk(random) {
  const below = (limit) => Math.floor(random() * limit);
  const layer = (uid, __gridSize, list, tileAt, more) => ({
    ...{ __identifier: `Layer${uid}`, __type: list === "gridTiles" ? "Tiles" : "AutoLayer", layerDefUid: uid },
    ...{ __cWid: 16, __cHei: 16, __gridSize, __tilesetDefUid: 9, ...more },
    [list]: Array.from({ length: 40 }, () => ({
      src: [1 + 18 * below(6), 1 + 18 * below(5)],
      f: below(4),
      ...tileAt(),
    })),
  });
  const onGrid = (side) => () => ({ px: [side * below(6), side * below(6)] });
  const layerInstances = [
    layer(1, 16, "autoLayerTiles", () => ({ px: [below(160), below(160)], a: below(3) ? 1 : 0.6 })),
    layer(2, 8, "gridTiles", onGrid(8), { __pxTotalOffsetX: 101, __pxTotalOffsetY: -3, __opacity: 0.6 }),
    layer(3, 32, "gridTiles", onGrid(32)),
    layer(4, 16, "gridTiles", onGrid(16), { visible: false }),
  ];
  const __bgPos = { topLeftPx: [4, 8], scale: [2, 2], cropRect: [10, 6, 90, 80] };
  return {
    defs: {
      layers: [1, 2, 3, 4].map((uid) => ({
        uid,
        identifier: `Layer${uid}`,
        ...(uid === 3 && { tilePivotX: 0.5, tilePivotY: 1 }),
      })),
      entities: [],
      tilesets: [
        { uid: 9, identifier: "Art", relPath: "sheet.png", pxWid: 128, tileGridSize: 16, spacing: 2, padding: 1 },
      ],
    },
    levels: [
      { identifier: "Cave", pxWid: 192, pxHei: 192, bgRelPath: "sheet.png", bgPos: "Cover", __bgPos, layerInstances },
    ],
  };
}
