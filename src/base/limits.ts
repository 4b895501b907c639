/** How much a file may hold. docs/limits.md states each of these, with those of `level/`. */

/** 8192 x 8192. */
export const MAX_PIXELS = 2 ** 26;
/** The largest image that Godot imports. */
export const MAX_ATLAS_SIDE = 16384;

/** Of values, groups and objects. Far deeper than any real file, and far shallower than the call stack. */
export const MAX_NESTING = 200;

/** In a 2D level. Each cell becomes an object when it is compiled, and each brick is tiled whole. */
export const MAX_CELLS_2D = 2 ** 20;
export const MAX_BRICKS_2D = 2 ** 14;
/** In another editor's file, which may hold many maps. */
export const MAX_MAP_CELLS = 2 ** 21;
/** A lone cell takes a whole brick, so a count of cells does not bound memory. These take half a gigabyte at most. */
export const MAX_BRICKS = 2 ** 16;

/** Far more than a map's tilesets hold, and within what a layer can tell apart. */
export const MAX_MAP_TILES = 30_000;
/** The places in all of a Tiled map's layers, painted or not. It bounds what is decompressed, at four bytes each. */
export const MAX_TILED_AREA = 2 ** 26;
export const MAX_TILE_MAP_LAYERS = 1024;
/** Groups may share children, so a small file can describe a scene without end. */
export const MAX_VOX_NODES = 2 ** 18;

/** Godot keeps a cell's coordinates as signed 16-bit numbers. */
export const GODOT_REACH = { min: -(2 ** 15), max: 2 ** 15 - 1 };
/** Beyond this the text of the cells, at up to 36 characters each, may not fit in a string. */
export const MAX_GRIDMAP_CELLS = 10_000_000;
/** Its header gives its length in 32 bits. */
export const MAX_GLB_BYTES = 2 ** 32 - 1;
