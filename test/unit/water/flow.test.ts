import { expect, it } from "vitest";
import { FLOW_MARGIN, FLOW_REACH, Flow } from "../../../src/resolve/water/flow.ts";
import { WaterCells } from "../../../src/resolve/water/water-cells.ts";
import { bedOf, FAMILIES, landscape } from "../../support/projects/water.ts";

const ARROWS = ["↖↑↗", "←o→", "↙↓↘"];
const tidy = (drawing) => drawing.trim().split(/\s+/).join("\n");

/** Draws the flow on one floor over that floor's drawing. An `o` is calm water. */
function flowOn(floors, floor, bottom = 1) {
  const box = { min: [0, bottom, 0], max: [40, bottom + floors.length, 40] };
  const cells = new WaterCells(landscape(floors, bottom), FAMILIES, box, FLOW_REACH + FLOW_MARGIN);
  const flow = new Flow(cells, bottom + floor);
  const signAt = (sign, x, z) => {
    const cell = cells.indexer.index(x, bottom + floor, z);
    if (!flow.isOpen(cell)) return sign;
    const [east, south] = flow.at(cell);
    const way = (part, other) => (Math.abs(part) * 2 > Math.abs(other) ? Math.sign(part) : 0) + 1;
    return ARROWS[way(south, east)][way(east, south)];
  };
  const rows = tidy(floors[floor]).split("\n");
  return rows.map((row, z) => [...row].map((sign, x) => signAt(sign, x, z)).join("")).join("\n");
}

const flowOf = (drawing) => flowOn([bedOf(drawing), drawing], 1);

it("a river flows round its bends, and under a bridge, to its fall", () => {
  expect(
    flowOf(`
      %%%%%%%%.
      %~~~~~~%.
      %~~~~~~%.
      %%%%%~~%.
      ....%==%.
      ....%~~%%
      ....%~~~~
      ....%%%%%`),
  ).toBe(
    tidy(`
      %%%%%%%%.
      %→→→↓↓↓%.
      %→→→↘↓↓%.
      %%%%%↓↓%.
      ....%↓↓%.
      ....%→↘%%
      ....%→→→→
      ....%%%%%`),
  );
});

it("a pond with no outlet is calm, and so is a puddle on flat ground", () => {
  expect(flowOf("##### #~~~# #~~~# #####")).toBe(tidy("##### #ooo# #ooo# #####"));
  expect(flowOn(["#### #### ####", ".... .~~. ...."], 1)).toBe(tidy(".... .oo. ...."));
});

it("a river between two falls parts in the middle", () => {
  expect(flowOf("######## ~~~~~~~~ ########")).toBe(tidy("######## ←←←←→→→→ ########"));
});

it("the flow is followed for sixteen cells from the outlet", () => {
  const banks = "#".repeat(21);
  expect(flowOf(`${banks} #${"~".repeat(20)} ${banks}`).split("\n")[1]).toBe(`#ooo${"→".repeat(17)}`);
});

it("a cell's turn overrides the flow, and stirs a pond", () => {
  expect(flowOf("###### #~W~N~ ######")).toBe(tidy("###### #→←→↑→ ######"));
  expect(flowOf("##### #~S~# #####")).toBe(tidy("##### #o↓o# #####"));
});

it("water runs on from the foot of a fall", () => {
  const lower = "######## ##~~~~~# ########";
  expect(flowOn([bedOf(lower), lower, "## #~ ##"], 1)).toBe(tidy("######## ##→→→→→# ########"));
});

it("a river at the sea's height flows into the sea", () => {
  expect(flowOn(["##### #~~~~ #####"], 0, 0)).toBe(tidy("##### #→→→→ #####"));
});

it("a lake moves only just before its fall", () => {
  const row = (end) => `#${"~".repeat(12)}${end} `;
  const lake = `${"#".repeat(14)} ${row("#").repeat(5)}${row("~")}${row("#").repeat(5)}${"#".repeat(14)}`;
  const rows = flowOf(lake).split("\n");
  expect([rows[1], rows[6]]).toEqual(["#oooooooooooo#", "#ooooooooo→→→→"]);
});
