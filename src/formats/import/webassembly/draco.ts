/**
 * Draco's decoder, which is to be imported only when a file needs it. Its package reads its WebAssembly from the disk, so
 * scripts/portable-modules.ts replaces this file in `dist/` with one that holds the WebAssembly and runs in a browser too.
 */
import draco, { type DecoderModule } from "draco3dgltf";

export const dracoDecoder: Promise<DecoderModule> = draco.createDecoderModule();
