import { describe, expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";
import { layer2d, project2d, savedWithSheets, TERRAIN, threeBridges } from "../../support/projects/projects-2d.ts";

it("custom data that is of two kinds is refused, since Godot would drop it", async () => {
  const terrain = [3, "dear"].map((cost, index) => ({ ...TERRAIN[index], data: { cost } }));
  const project = await savedWithSheets(project2d([layer2d("Ground", "g", { g: "grass" })], { terrain }));
  expect(await runCommand(["build", project, "-o", scratch()])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"cost" is one kind of value in "grass" and another in "water"'),
  });
});

describe("decks", () => {
  it("at more heights than there are collision layers are an error", async () => {
    const { status, stderr } = await runCommand([
      "build",
      await savedWithSheets(threeBridges({ railLayer: 31 })),
      "-o",
      "unused.json",
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("decks lie at 3 heights")]);
  });
});
