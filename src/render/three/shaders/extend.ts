/** Maps the name of one of three.js's shader chunks to the code to insert after it. */
export type Additions = Record<string, string>;

export const extend = (source: string, additions: Additions): string =>
  source.replace(/#include <(\w+)>/g, (line, chunk: string) => line + (additions[chunk] ?? ""));
