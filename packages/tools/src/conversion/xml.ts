import { cpuTool } from "@awning/catalog";
import { invalidField } from "@awning/contracts";
import type { XmlElement } from "@rgrove/parse-xml";
import { z } from "zod";
import { DOCUMENT_PRICE, limitAnswer, reading, text, times } from "../text/fields.ts";
import {
  isMembers,
  JsonText,
  jsonField,
  MAX_DEPTH,
  readJson,
  sampleRows,
  scalarText,
  writeJson,
} from "./json-text.ts";

const xmlToJson = cpuTool({
  slug: "xml-to-json",
  name: "XML to JSON",
  category: "conversion",
  description:
    "Turns XML into JSON: attributes become @name, repeated elements a list, and text beside attributes #text. Text mixed with elements becomes a #content list, in order. Values stay text. Entities that a DTD defines are refused.",
  tags: ["parse", "rss", "soap"],
  price: DOCUMENT_PRICE,
  runs: "pool",
  input: z.strictObject({
    xml: text("The XML text"),
    lists: z
      .array(z.string().max(200))
      .max(100)
      .default([])
      .describe("Elements that are a list even when there is one"),
  }),
  output: z.object({ json: JsonText }),
  // By hand.
  example: {
    input: { xml: '<order id="007"><item>Rye &amp; oat</item><item>Bun</item></order>' },
    output: { json: '{"order":{"@id":"007","item":["Rye & oat","Bun"]}}' },
  },
  sized: (scale) => ({
    xml: `<order>${times(scale * 80, (id) => `<item id="${id}">Rye</item>`).join("")}</order>`,
  }),
  async handler({ xml, lists }) {
    const library = await import("@rgrove/parse-xml");
    function convert(element: XmlElement, depth: number): unknown {
      if (depth > MAX_DEPTH) throw invalidField("xml", `is nested over ${MAX_DEPTH} deep`);
      const children = element.children.filter((child) => child instanceof library.XmlElement);
      const members: [string, unknown][] = Object.entries(element.attributes).map(([name, value]) => [
        `@${name}`,
        value,
      ]);
      const texts = element.children.filter((child) => child instanceof library.XmlText);
      const own = texts.map(({ text }) => text).join("");
      if (children.length > 0 && own.trim()) {
        const content = element.children.flatMap((child): unknown[] => {
          if (child instanceof library.XmlText) return [child.text];
          return child instanceof library.XmlElement ? [{ [child.name]: convert(child, depth + 1) }] : [];
        });
        return Object.fromEntries([...members, ["#content", content]]);
      }
      for (const [name, group] of Map.groupBy(children, (child) => child.name)) {
        const values = group.map((child) => convert(child, depth + 1));
        members.push([name, values.length > 1 || lists.includes(name) ? values : values[0]]);
      }
      if (members.length === 0) return own;
      if (children.length === 0 && own) members.push(["#text", own]);
      return Object.fromEntries(members);
    }
    const root = reading(
      "xml",
      "is not well-formed XML",
      () => library.parseXml(xml.trim()).root as XmlElement,
    );
    return { json: writeJson({ [root.name]: convert(root, 1) }) };
  },
});

const NAME =
  /^[:A-Z_a-zÀ-ÖØ-öø-˿Ͱ-ͽ\u037F-\u1FFF\u3001-\uD7FF][-.\d:A-Z_a-zÀ-ÖØ-öø-ͽ\u037F-\u1FFF\u3001-\uD7FF]{0,199}$/;
const NOT_IN_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function xmlName(name: string): string {
  if (!NAME.test(name))
    throw invalidField("json", `has the key "${name.slice(0, 60)}", which is no XML name`);
  return name;
}

function xmlText(value: unknown): string {
  const plain = value === null ? "" : scalarText(value);
  if (NOT_IN_XML.test(plain)) throw invalidField("json", "holds a character that XML forbids");
  return plain.replace(/[&<>"\t\n\r]/g, (mark) => ESCAPES[mark] ?? `&#${mark.charCodeAt(0)};`);
}

const membersOf = (value: unknown): Array<[string, unknown]> =>
  isMembers(value) ? Object.entries(value) : [["#text", value]];

function element(name: string, value: unknown): string {
  const members = membersOf(Array.isArray(value) ? { item: value } : value).flatMap((member) =>
    member[0] === "#content" ? [member[1]].flat().flatMap(membersOf) : [member],
  );
  let attributes = "";
  let content = "";
  for (const [key, member] of members) {
    if (key === "#text") content += xmlText(member);
    else if (key.startsWith("@")) attributes += ` ${xmlName(key.slice(1))}="${xmlText(member)}"`;
    else
      for (const item of [member].flat()) {
        content += element(xmlName(key), item);
        limitAnswer(content.length);
      }
  }
  return `<${name}${attributes}>${content}</${name}>`;
}

const jsonToXml = cpuTool({
  slug: "json-to-xml",
  name: "JSON to XML",
  category: "conversion",
  description:
    "Turns JSON into well-formed XML: @name keys become attributes, #text the text, a list repeated elements, and a #content list mixed text and elements.",
  tags: ["build", "soap", "serialize"],
  price: DOCUMENT_PRICE,
  runs: "pool",
  input: z.strictObject({
    json: jsonField("The document"),
    root: z
      .string()
      .regex(NAME, "is no XML name")
      .optional()
      .describe("The outer element; unless given, the document's one key, or else `root`"),
  }),
  output: z.object({ xml: z.string() }),
  // By hand.
  example: {
    input: { json: '{"order":{"@id":7,"item":["Rye & oat","Bun"]}}' },
    output: { xml: '<order id="7"><item>Rye &amp; oat</item><item>Bun</item></order>' },
  },
  sized: (scale) => ({ json: JSON.stringify(sampleRows(scale)) }),
  handler({ json, root }) {
    const document = readJson("json", json);
    const [only, ...others] = isMembers(document) ? Object.entries(document) : [];
    if (!root && only && others.length === 0 && NAME.test(only[0]) && !Array.isArray(only[1]))
      return { xml: element(...only) };
    return { xml: element(root ?? "root", document) };
  },
});

export const xmlTools = [xmlToJson, jsonToXml];
