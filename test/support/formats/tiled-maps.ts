import { deflateSync, gzipSync } from "node:zlib";

export const tileset = (attributes = "", inner = "", image = "art.png") =>
  `<tileset name="art" tilewidth="16" tileheight="16" ${attributes}><image source="${image}"/>${inner}</tileset>`;
export const tmx = (body, attributes = "") => `<map tilewidth="16" tileheight="16" ${attributes}>${body}</map>`;
export const layer = (data, attributes = "") =>
  `<layer name="Ground" width="3" height="2" ${attributes}>${data}</layer>`;
export const csv = (gids) => `<data encoding="csv">\n${gids}\n</data>`;
export const packed = (compression, bytes) =>
  `<data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n</data>`;

export const GIDS = [1, 0, 2, 2 ** 31 + 3, 0, 4];
export const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);
const ZSTD = Buffer.from("KLUv/SAYwQAAAQAAAAAAAAACAAAAAwAAgAAAAAAEAAAA", "base64");
export const ENCODINGS = {
  xml: `<data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")}</data>`,
  csv: csv(GIDS),
  base64: packed("", BYTES),
  gzip: packed("gzip", gzipSync(BYTES)),
  zlib: packed("zlib", deflateSync(BYTES)),
  zstd: packed("zstd", ZSTD),
};

export const property = (name, value, type = "string") => `<property name="${name}" type="${type}" value="${value}"/>`;
export const properties = (...list) => `<properties>${list.join("")}</properties>`;
export const PROPS = {
  "art.tsx": tileset("", `<tile id="1" type="door">${properties(property("a", "tile"), property("b", "tile"))}</tile>`),
  "kinds/door.tx": `<template><tileset firstgid="5" source="../art.tsx"/>
    <object name="Front" gid="6" width="16" height="48">${properties(property("b", "template"), property("c", "template"))}</object>
    </template>`,
  "saw.tj": { type: "template", object: { type: "saw", polyline: [{ x: 1, y: 2 }] } },
};
export const OBJECTS = `<tileset firstgid="1" source="art.tsx"/><objectgroup name="Things">
  <object id="1" template="kinds/door.tx" x="32" y="64" width="20" height="48">${properties(property("c", "own"))}</object>
  <object id="2" gid="${2 ** 31 + 2}" class="gate" x="32" y="64" rotation="90" visible="0"/>
  <object id="3" template="saw.tj" x="5" y="6"/>
  <object id="4" x="1.5"><polygon points="0,0 8,-2.5 4,4"/></object>
  <object id="5" type="chest"><point/>${properties(
    property("count", 3, "int"),
    property("open", true, "bool"),
    property("tint", "#80ff0000", "color"),
    property("code", "#80ff0000"),
    property("digits", "007"),
    '<property name="note">two\n&lt;lines&gt;</property>',
    `<property name="lock" type="class">${properties(property("speed", 0.5, "float"))}</property>`,
    '<property name="loot" type="list"><item value="key"/><item type="list"><item type="object" value="2"/></item></property>',
  )}</object></objectgroup>`;
