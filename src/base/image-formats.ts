export const IMAGE_FORMATS = "PNG, JPEG, WebP, TIFF, GIF, AVIF or SVG";

export const isImagePath = (path: string): boolean => /\.(png|jpe?g|webp|tiff?|gif|avif|svg)$/i.test(path);

export const isUnreadableImage = (path: string): boolean =>
  /\.(bmp|tga|exr|hdr|dds|pgm|ppm|r16|raw|heic|jxl)$/i.test(path);

const SIGNATURES = [
  { mimeType: "image/png", start: [0x89, 0x50, 0x4e, 0x47] },
  { mimeType: "image/jpeg", start: [0xff, 0xd8, 0xff] },
] as const;

/** Tells from an image's first bytes whether it is a PNG or a JPEG, the two formats that a model's texture may have. */
export const textureTypeOf = (bytes: Uint8Array): "image/png" | "image/jpeg" | undefined =>
  SIGNATURES.find(({ start }) => start.every((byte, at) => bytes[at] === byte))?.mimeType;
