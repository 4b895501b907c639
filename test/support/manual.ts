import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];
export const textOf = (page) => readFileSync(page, "utf8");

export const blocks = (language) =>
  PAGES.flatMap((page) =>
    [...textOf(page).matchAll(new RegExp(`^ *\`\`\`${language}\\n(.*?)^ *\`\`\``, "gms"))].map(([, code]) => ({
      page,
      code,
    })),
  );
