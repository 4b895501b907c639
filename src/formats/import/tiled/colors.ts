const COLOR = /^#([\da-f]{2})?([\da-f]{6})$/i;

/** Reads `#rrggbb` or `#aarrggbb` as red, green, blue and alpha from 0 to 1. Tiled takes any other text for no colour. */
export function channelsOf(text: string | undefined): number[] | undefined {
  const [, alpha = "ff", color] = COLOR.exec(text ?? "") ?? [];
  return color
    ?.concat(alpha)
    .match(/../g)
    ?.map((pair) => Number.parseInt(pair, 16) / 255);
}

export const hexOf = (channels: readonly number[]): string =>
  `#${channels
    .map((channel) =>
      Math.round(channel * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;

/** The colour as `#rrggbb`, without its alpha. */
export function opaqueColor(text: string | undefined): string | undefined {
  const channels = channelsOf(text);
  return channels && hexOf(channels.slice(0, 3));
}

/** The colour that stands for transparency is the only one that Tiled writes without a `#`. */
export const colorKey = (text: string | undefined): string | undefined => opaqueColor(text?.replace(/^#?/, "#"));
