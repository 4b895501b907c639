// Run by Tiled: lists the cells and the objects of the maps that a request names, as Tiled reads them.
const [folder] = tiled.scriptArguments;

function cellsOf(layer) {
  const cells = [];
  for (const { x: left, y: top, width, height } of layer.region().rects) {
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        const { tileset, id } = layer.tileAt(x, y);
        const cell = layer.cellAt(x, y);
        const flip = cell.flippedHorizontally + 2 * cell.flippedVertically + 4 * cell.flippedAntiDiagonally;
        const { imageRect } = tileset.tile(id);
        cells.push([x, y, tileset.name, id, flip, [imageRect.x, imageRect.y, imageRect.width, imageRect.height]]);
      }
    }
  }
  return cells;
}

const objectsOf = (layer) =>
  layer.objects.map((object) => [String(object.id), object.name, object.width, object.height]);

function layersOf(group) {
  const layers = [];
  for (const layer of group.layers) {
    if (layer.isGroupLayer) layers.push(...layersOf(layer));
    if (layer.isTileLayer) layers.push({ cells: cellsOf(layer) });
    if (layer.isObjectLayer) layers.push({ objects: objectsOf(layer) });
  }
  return layers;
}

const paths = JSON.parse(new TextFile(`${folder}/request.json`).readAll());
const maps = paths.map((path, i) => {
  const map = tiled.mapFormatForFile(path).read(path);
  tiled.mapFormat("json").write(map, `${folder}/${i}.tmj`);
  return layersOf(map);
});
const answer = new TextFile(`${folder}/answer.json`, TextFile.WriteOnly);
answer.write(JSON.stringify(maps));
answer.commit();
