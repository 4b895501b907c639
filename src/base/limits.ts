/** Limits on how much a file may hold. docs/limits.md states each of these, along with the limits in `model/`. */

/** The most pixels in an image, which is as many as 8192 x 8192. */
export const MAX_PIXELS = 2 ** 26;
/** The largest image that Godot imports. */
export const MAX_ATLAS_SIDE = 16384;

/**
 * How deeply values, groups and objects may be nested. It is far more than any real file needs, and far less than the
 * call stack allows.
 */
export const MAX_NESTING = 200;

/**
 * The most cells and bricks in a 2D level. Each cell of terrain or of a part becomes an object when it is compiled, and
 * each brick is tiled whole.
 */
export const MAX_CELLS_2D = 5_000_000;
export const MAX_BRICKS_2D = 2 ** 15;
/** The most cells in another editor's file, counting all the maps in it. */
export const MAX_MAP_CELLS = 5_000_000;
/**
 * The most bricks in a level. A lone cell takes a whole brick, so a limit on cells alone would not bound memory. This
 * many bricks take half a gigabyte at most.
 */
export const MAX_BRICKS = 2 ** 16;

/** The most different tiles in a map's layer. It is far more than tilesets hold, and fits in a layer's palette. */
export const MAX_MAP_TILES = 30_000;
/**
 * The most cells in all of a Tiled map's layers, painted or not. It bounds the decompressed data, at four bytes a cell.
 */
export const MAX_TILED_AREA = 2 ** 26;
export const MAX_TILE_MAP_LAYERS = 1024;
/** The most bytes in a binary Godot file once it is decompressed. It is read as text, which must fit in a string. */
export const MAX_RESOURCE_BYTES = 2 ** 27;
/** The most nodes in a Godot scene with all that it instances. Scenes within scenes could multiply without end. */
export const MAX_SCENE_NODES = 500_000;
/** The most faces in a row of one of Godot's primitive meshes. */
export const MAX_PRIMITIVE_STEPS = 512;
/** The most shapes that a scene's GridMaps are baked from. Each takes a place in a layer's palette, and time to prepare. */
export const MAX_GRIDMAP_SHAPES = 30_000;
/** The most nodes in a .vox scene. Groups may share children, so a small file can describe a huge scene. */
export const MAX_VOX_NODES = 2 ** 18;
/** The most triangles that a glTF file's GPU instances may add up to. A small file can describe very many. */
export const MAX_INSTANCED_TRIANGLES = 2 ** 21;

/** Godot keeps a cell's coordinates as signed 16-bit numbers. */
export const GODOT_REACH = { min: -(2 ** 15), max: 2 ** 15 - 1 };
/** A GridMap's cells are written as text, at up to 36 characters each. More than this may not fit in a string. */
export const MAX_GRIDMAP_CELLS = 10_000_000;
/** A GLB file's header stores its length in 32 bits. */
export const MAX_GLB_BYTES = 2 ** 32 - 1;
