import type { HeightColumns } from "../src/generate/heightmap/columns.ts";

/**
 * The part of voxel.renderer's API that is used here. It is installed only for the benchmark, so its types may be
 * missing.
 */
interface World {
  addLayer(name: string): void;
  setVoxelAt(
    layer: string,
    at: { x: number; y: number; z: number },
    entry: { blockId: number; transform: number },
  ): void;
  getAllChunks(): Iterable<{ layer: unknown; chunk: unknown }>;
}

interface Builder {
  buildChunkGeometries(chunk: unknown, layer: unknown): Map<string, { index: { count: number } }> | null;
}

const PEER = "@jolly-pixel/voxel.renderer";

async function classOf<T>(path: string): Promise<{ new (...options: unknown[]): T; createDefault(): T }> {
  return (await import(`${PEER}/dist/${path}.js`))[path.split("/")[1]];
}

/**
 * Returns a function that meshes heights with voxel.renderer, in chunks as wide as Tilewright's, and counts the result.
 */
export async function voxelRenderer(): Promise<(columns: HeightColumns) => [triangles: number, drawCalls: number]> {
  const [VoxelWorld, MeshBuilder] = [
    await classOf<World>("world/VoxelWorld"),
    await classOf<Builder>("mesh/VoxelMeshBuilder"),
  ];
  const block = {
    id: 1,
    name: "grass",
    shapeId: "cube",
    faceTextures: {},
    defaultTexture: { col: 0, row: 0 },
    collidable: true,
  };
  const blockRegistry = new (await classOf("blocks/BlockRegistry"))([block]);
  const shapeRegistry = (await classOf("blocks/BlockShapeRegistry")).createDefault();
  const tilesetManager = new (await classOf<{ registerTexture(...what: object[]): void }>("tileset/TilesetManager"))();
  tilesetManager.registerTexture({ id: "tiles", tileSize: 16, cols: 1, rows: 1 }, { image: { width: 16, height: 16 } });
  return ({ width, heights }) => {
    const world = new VoxelWorld(64);
    world.addLayer("Ground");
    heights.forEach((height, i) => {
      for (let y = 0; y < height; y++)
        world.setVoxelAt("Ground", { x: i % width, y, z: Math.floor(i / width) }, { blockId: 1, transform: 0 });
    });
    const builder = new MeshBuilder({ world, blockRegistry, shapeRegistry, tilesetManager });
    const meshes = [...world.getAllChunks()].flatMap(({ chunk, layer }) => [
      ...(builder.buildChunkGeometries(chunk, layer)?.values() ?? []),
    ]);
    return [meshes.reduce((sum, { index }) => sum + index.count / 3, 0), meshes.length];
  };
}
