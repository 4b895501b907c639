export const IMAGE_FORMATS = "PNG, JPEG, WebP, TIFF, GIF, AVIF or SVG";

export const isImagePath = (path: string): boolean => /\.(png|jpe?g|webp|tiff?|gif|avif|svg)$/i.test(path);

export const isUnreadableImage = (path: string): boolean =>
  /\.(bmp|tga|exr|hdr|dds|pgm|ppm|r16|raw|heic|jxl)$/i.test(path);

/** The bytes by which each format is known, and where in the file they are. */
const SIGNATURES = [
  { mimeType: "image/png", at: 0, signature: [0x89, 0x50, 0x4e, 0x47] },
  { mimeType: "image/jpeg", at: 0, signature: [0xff, 0xd8, 0xff] },
  { mimeType: "image/webp", at: 8, signature: [0x57, 0x45, 0x42, 0x50] },
] as const;

/** Tells from an image's first bytes whether it is a PNG, a JPEG or a WebP, the formats that a model's texture may have. */
export const textureTypeOf = (bytes: Uint8Array): (typeof SIGNATURES)[number]["mimeType"] | undefined =>
  SIGNATURES.find(({ at, signature }) => signature.every((byte, index) => bytes[at + index] === byte))?.mimeType;
