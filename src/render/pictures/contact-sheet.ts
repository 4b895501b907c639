import type { Kit } from "../../assets/kits/kit.ts";
import { masksOf, TIERS } from "../../assets/kits/shape-rules.ts";
import { ShapeTable } from "../../assets/kits/shape-table.ts";
import { type Mesh, turnMesh } from "../../geometry/triangle.ts";
import { E, type Mask, N, NE, NW, S, SE, SW, W } from "../../model/mask.ts";
import { canLetter, lettering, letteringWidth } from "./lettering.ts";

const STYLES = {
  modelled: { card: "#2b303a", border: "#485060", dashes: "none", ink: "#f2f4f8", joined: "#7fd18b" },
  turned: { card: "#22262e", border: "#485060", dashes: "4 4", ink: "#aab2c0", joined: "#7fd18b" },
  missing: { card: "#47191e", border: "#f0505a", dashes: "none", ink: "#ff9ba1", joined: "#ff6b74" },
  unclear: { card: "#2b303a", border: "#ffcb57", dashes: "none", ink: "#ffcb57", joined: "#ffcb57" },
};

/** One card of the contact sheet shows the shape that a kit has for one mask in the top tier, or a model with no mask. */
interface Card {
  mask: Mask;
  /** Only an unclear model's card has this. */
  name?: string;
  state: keyof typeof STYLES;
  /** Clockwise quarter turns from the modelled shape. */
  turn: number;
  /** The mesh is already rotated. It is empty if the kit has no shape for the mask. */
  mesh: Mesh;
}

/** The models named in `unclear` come last. If the kit has no masks at all, they are all that is shown. */
export function cardsOf(kit: Kit, unclear: readonly string[] = []): Card[] {
  const models = kit.shapes
    .filter(({ name }) => unclear.includes(name))
    .map(({ name, mesh }): Card => ({ mask: 0, name, state: "unclear", turn: 0, mesh: mesh() }));
  return kit.hasNoMasks && models.length > 0 ? models : [...maskCardsOf(kit), ...models];
}

function maskCardsOf(kit: Kit): Card[] {
  const table = new ShapeTable(kit);
  const usable = !kit.hasNoMasks && kit.shapes.some(({ weight = 1 }) => weight > 0);
  return masksOf(kit).map((mask) => {
    const choice = usable ? table.choice(mask, TIERS.indexOf("top")) : undefined;
    if (!choice || choice.missing) return { mask, state: "missing", turn: 0, mesh: [] };
    const [{ shape, turns }] = choice.variants;
    const [turn] = turns;
    return { mask, state: turn === 0 ? "modelled" : "turned", turn, mesh: turnMesh(kit.shapes[shape].mesh(), turn) };
  });
}

/** This size and those below are in pixels. */
export const PICTURE_SIZE = 152;
const CARD = { width: 168, height: 204 };
const GAP = 12;
const MARGIN = 32;
const HEADER = 112;
const NEIGHBOURS = [NW, N, NE, W, 0, E, SW, S, SE];

/** Returns the sheet without its pictures as SVG, and the top left corner of each card's picture. */
export function layOutSheet(cards: readonly Card[], title: string): { svg: string; places: [number, number][] } {
  const columns = cards.length > 16 ? 8 : 4;
  const width = 2 * MARGIN + columns * (CARD.width + GAP) - GAP;
  const height = HEADER + Math.ceil(cards.length / columns) * (CARD.height + GAP) - GAP + MARGIN;
  const corners = cards.map((_, index) => [
    MARGIN + (index % columns) * (CARD.width + GAP),
    HEADER + Math.floor(index / columns) * (CARD.height + GAP),
  ]);
  const heading = title && canLetter(title) ? title : "kit";
  const headingHeight = Math.min(22, (width - 2 * MARGIN) / letteringWidth(heading, 1));
  const parts = [
    `<rect width="${width}" height="${height}" fill="#16181d"/>`,
    lettering(heading, MARGIN + 2, MARGIN, headingHeight, STYLES.modelled.ink),
    legend(cards),
    ...cards.map((card, index) => `<g transform="translate(${corners[index].join(" ")})">${drawCard(card)}</g>`),
  ];
  const inset = (CARD.width - PICTURE_SIZE) / 2;
  return {
    svg: `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${parts.join("")}</svg>`,
    places: corners.map(([x, y]) => [x + inset, y + CARD.height - PICTURE_SIZE - inset / 2]),
  };
}

function panel(state: Card["state"], x: number, y: number, width: number, height: number, radius: number): string {
  const { card, border, dashes } = STYLES[state];
  const paint = `fill="${card}" stroke="${border}" stroke-dasharray="${dashes}"`;
  return `<rect x="${x + 0.5}" y="${y + 0.5}" width="${width - 1}" height="${height - 1}" rx="${radius}" ${paint}/>`;
}

function legend(cards: readonly Card[]): string {
  const parts: string[] = [];
  let x = MARGIN;
  for (const state of ["modelled", "turned", "missing", "unclear"] as const) {
    const count = cards.filter((card) => card.state === state).length;
    if (count === 0) continue;
    const label = `${count} ${state}`;
    parts.push(panel(state, x, 73, 20, 20, 5), lettering(label, x + 30, 77.5, 11, STYLES[state].ink));
    x += Math.round(letteringWidth(label, 11)) + 58;
  }
  return parts.join("");
}

function drawCard({ mask, name = "", state, turn }: Card): string {
  const { ink, joined, border } = STYLES[state];
  if (state === "unclear") {
    const label = name && canLetter(name) ? name : state;
    const height = Math.min(11, (CARD.width - 28) / letteringWidth(label, 1));
    return panel(state, 0, 0, CARD.width, CARD.height, 10) + lettering(label, 15, 15, height, ink);
  }
  const squares = NEIGHBOURS.map((bit, index) => {
    const paint = bit === 0 ? `fill="${ink}"` : mask & bit ? `fill="${joined}"` : 'fill="#fff" opacity=".1"';
    const [x, y] = [CARD.width - 44 + (index % 3) * 11, 12 + Math.floor(index / 3) * 11];
    return `<rect x="${x}" y="${y}" width="10" height="10" rx="2" ${paint}/>`;
  });
  const parts = [panel(state, 0, 0, CARD.width, CARD.height, 10), lettering(`${mask}`, 15, 15, 17, ink), ...squares];
  if (state === "turned") parts.push(lettering(`turn ${turn * 90}`, 15, 40, 7, ink));
  if (state === "missing") {
    parts.push(
      `<path d="M66 90l36 36m0 -36l-36 36" stroke="${border}" stroke-width="5" stroke-linecap="round"/>`,
      lettering(state, (CARD.width - letteringWidth(state, 11)) / 2 + 2, 150, 11, ink),
    );
  }
  return parts.join("");
}
