import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import { gzipSync } from "node:zlib";
import { parseInput, Refusal } from "@awning/contracts";
import * as fc from "fast-check";
import { z } from "zod";
import { conversionTools } from "../conversion/index.ts";
import { encodingTools } from "../encoding/index.ts";
import { identifiersTools } from "../identifiers/index.ts";
import { mathTools } from "../math/index.ts";
import { recordPacks } from "../packs/records.ts";
import { timeTools } from "../time/index.ts";
import { validationTools } from "../validation/index.ts";
import { textTools } from "./index.ts";
import { segments } from "./segments.ts";

const TOOLS = [
  conversionTools,
  textTools,
  validationTools,
  encodingTools,
  identifiersTools,
  timeTools,
  mathTools,
].flat();
const RUNS = { seed: 402, numRuns: 40 };

async function call(slug, input) {
  const tool = TOOLS.find((each) => each.slug === slug);
  const answer = await tool.handler(parseInput(tool.input, input));
  return tool.output.parse(JSON.parse(JSON.stringify(answer)));
}

const holds = (arbitrary, check) => fc.assert(fc.asyncProperty(arbitrary, check), RUNS);
const anyText = fc.string({ unit: "binary" });
const anyJson = fc.jsonValue({ maxDepth: 3, stringUnit: "binary" }).map((value) => JSON.stringify(value));
const LONG = '{"__proto__":{"a":-12345678901234567890},"b":0.12345678901234567890123}';
const PARIS = "Europe/Paris";

describe("input as people type or save it", () => {
  test.each([
    ["json-format", { json: `\uFEFF${LONG}\r\n`, indent: 0 }, { json: LONG }],
    ["json-format", { json: '{"b":1,"2":2}', indent: 0 }, { json: '{"b":1,"2":2}' }],
    ["json-merge", { json: {}, patch: LONG }, { json: LONG }],
    ["json-diff", { a: "[1.0,12345678901234567890]", b: "[1,12345678901234567891]" }, { count: 1 }],
    [
      "json-diff",
      { a: {}, b: { constructor: 1 } },
      { patch: '[{"op":"add","path":"/constructor","value":1}]' },
    ],
    ["json-query", { json: {}, path: "$.constructor" }, { count: 0 }],
    [
      "yaml-to-json",
      { yaml: "\uFEFF__proto__:\r\n  a: -12345678901234567890\r\nb: .12345678901234567890123" },
      { json: LONG },
    ],
    [
      "yaml-to-json",
      { yaml: "a: &x {n: no}\nb: {<<: *x, m: 0x10}" },
      { json: '{"a":{"n":"no"},"b":{"n":"no","m":16}}' },
    ],
    ["json-to-yaml", { json: "[12345678901234567890]" }, { yaml: "- 12345678901234567890\n" }],
    [
      "xml-to-json",
      { xml: "\uFEFF<a><__proto__><![CDATA[<]]>x</__proto__></a>" },
      { json: '{"a":{"__proto__":"<x"}}' },
    ],
    [
      "xml-to-json",
      { xml: '<p id="1">Do <b>not</b> <i>eat</i> it, <b>ever</b></p>' },
      { json: '{"p":{"@id":"1","#content":["Do ",{"b":"not"}," ",{"i":"eat"}," it, ",{"b":"ever"}]}}' },
    ],
    [
      "json-to-xml",
      { json: '{"p":{"@id":"1","#content":["Do ",{"b":"not"}," eat & ",{"b":"run"}]}}' },
      { xml: '<p id="1">Do <b>not</b> eat &amp; <b>run</b></p>' },
    ],
    [
      "csv-to-json",
      { csv: '\uFEFFsep=;\r\n__proto__;b;\r\n\r\n4,50;12" tin;\r\n' },
      { json: '[{"__proto__":"4,50","b":"12\\" tin"}]' },
    ],
    [
      "csv-to-json",
      { csv: "zip,id\n02134,12345678901234567890\n10001,", inferTypes: true },
      { json: '[{"zip":"02134","id":12345678901234567890},{"zip":"10001","id":null}]' },
    ],
    [
      "json-to-csv",
      { json: '[{"a":-12345678901234567890,"b":false,"c":"@x"}]' },
      { csv: "a,b,c\r\n-12345678901234567890,false,'@x\r\n" },
    ],
    ["markdown-to-html", { markdown: "[a](javascript:x)" }, { html: "<p>[a](javascript:x)</p>\n" }],
    ["html-to-markdown", { html: "<p>&lt;b&gt;</p>" }, { markdown: "\\<b>" }],
    [
      "html-to-markdown",
      { html: "<table><tr><th>a</th><th></th></tr><tr><td>1|2</td><td>3</td></tr></table>" },
      { markdown: "| a |  |\n| --- | --- |\n| 1\\|2 | 3 |" },
    ],
    [
      "text-stats",
      { text: "Dr. Rye bakes\r\nbread 👩‍🍳" },
      { characters: 21, words: 4, sentences: 1, lines: 2 },
    ],
    ["similarity", { a: "cafe\u0301🍞", b: "café" }, { distance: 1 }],
    ["base64", { text: "data:text/plain;base64,Zm9v\r\nYg", direction: "decode" }, { result: "foob" }],
    ["hash", { text: "123456789", algorithm: "crc32" }, { hex: "cbf43926" }],
    ["iban-validate", { iban: "IBAN GB82\u00A0WEST 1234 5698 7654 32" }, { valid: true }],
    ["iban-validate", { iban: "GB82 WEST 1234 5698 7654 33" }, { valid: false }],
    ["isbn-validate", { isbn: "ISBN-10: 0-8044-2957-x" }, { isbn13: "9780804429573" }],
    ["security-id-validate", { id: "US0378331006" }, { valid: false }],
    ["email-validate", { email: "a..b@example.com" }, { valid: false }],
    ["email-validate", { email: "a@example.con" }, { valid: false }],
    ["phone-validate", { phone: "+44 (0)20 7946 0958" }, { e164: "+442079460958" }],
    ["cidr", { cidr: "010.0.0.1" }, { valid: false }],
    ["cidr", { cidr: "2001:db8::1/126", contains: "2001:db8::3" }, { last: "2001:db8::3", contains: true }],
    ["json-schema-validate", { json: {}, schema: { required: ["constructor"] } }, { valid: false }],
    ["json-schema-validate", { json: [19.99], schema: { items: { multipleOf: 0.01 } } }, { valid: true }],
    ["json-schema-validate", { json: [{ a: 1 }, { a: 1 }], schema: { uniqueItems: true } }, { valid: false }],
    [
      "id-inspect",
      { id: "{C232AB00-9414-11EC-B3C8-9F6BDECED846}" },
      { version: 1, time: "2022-02-22T19:22:22.000Z" },
    ],
    ["id-inspect", { id: "175928847299117063", issuer: "discord" }, { time: "2016-04-30T11:18:25.796Z" }],
    [
      "time-convert",
      { time: "March 3rd, 2025 at 5:30pm", from: "UTC+5:30" },
      { utc: "2025-03-03T12:00:00Z" },
    ],
    ["time-convert", { time: "2024-10-27 02:30 +01:00", from: PARIS }, { utc: "2024-10-27T01:30:00Z" }],
    ["time-convert", { time: 1719838800000 }, { unix: 1719838800 }],
    [
      "date-add",
      { time: "2024-03-30T12:00", duration: "1 day", zone: PARIS },
      { iso: "2024-03-31T12:00:00+02:00" },
    ],
    [
      "date-add",
      { time: "2024-03-30T12:00", duration: "24h", zone: PARIS },
      { iso: "2024-03-31T13:00:00+02:00" },
    ],
    ["date-add", { time: "2024-02-29", duration: "-P1Y" }, { iso: "2023-02-28T00:00:00Z" }],
    ["date-diff", { from: "2024-03-20", to: "2023-01-15" }, { years: -1, months: -2, days: -5 }],
    ["date-info", { date: "2024-12-31T23:00-08:00" }, { date: "2024-12-31" }],
    ["date-info", { date: "2024-12-31  23:00 -08:00" }, { date: "2024-12-31" }],
    [
      "cron-next",
      { expression: "0 9 29 2 *", after: "2024-03-01", zone: "+05:30", count: 1 },
      { runs: ["2028-02-29T09:00:00+05:30"] },
    ],
    ["calc", { expression: "-2^2 + 2**3^2 × 2^-1" }, { result: "252" }],
    ["calc", { expression: "2^128 + 1" }, { result: "340282366920938463463374607431768211457" }],
    ["calc", { expression: "round(1.005, 2) + sin(pi) + -7 mod 3" }, { result: "3.01" }],
    ["unit-convert", { value: -40, from: "°F", to: "degrees Celsius" }, { result: "-40" }],
    ["unit-convert", { value: 32, from: "F", to: "C" }, { result: "0" }],
    ["unit-convert", { value: "1,000.5", from: "MB", to: "Mb" }, { result: "8004" }],
    ["unit-convert", { value: 1, from: "Imperial gallons", to: "litres" }, { result: "4.54609" }],
    ["stats", { values: [0.1, 0.2, -0.3] }, { sum: 0, mean: 0 }],
    ["moving-average", { values: [1e20, 1, 2, 3], window: 2 }, { averages: [5e19, 1.5, 2.5] }],
    ["json-query", { json: [1, 2, 3], path: "$[?@ > 0 && @ != 2 && @ != 3]" }, { json: "[1]" }],
    ["json-query", { json: [{ l: [1] }, { l: [2] }], path: "$[?@.l[0] == 1]" }, { count: 1 }],
    ["json-query", { json: `${"[".repeat(100)}1${"]".repeat(100)}`, path: "$..[?@ == 1]" }, { count: 1 }],
    [
      "json-to-csv",
      { json: '[{"name":[{"x":1}],"2024":1}]' },
      { csv: expect.stringMatching(/^name,2024\r/) },
    ],
    ["csv-to-json", { csv: "a;b\n1.234;1.5", inferTypes: true }, { json: '[{"a":"1.234","b":1.5}]' }],
    [
      "html-to-markdown",
      { html: "<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>1<td>2<td>3<tr><td>4<td>5</table>" },
      { markdown: "| a | | b |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| | 4 | 5 |" },
    ],
    ["html-to-markdown", { html: "10<sup>3</sup> <del>5</del>" }, { markdown: "10<sup>3</sup> ~~5~~" }],
    ["html-to-text", { html: "<dl><dt>a<dd>10<sup>3</sup></dl>" }, { text: "a\n10^3" }],
    ["time-convert", { time: "03/25/2024 5:30:15 PM" }, { utc: "2024-03-25T17:30:15Z" }],
    ["time-convert", { time: "Thurs. 6th of Sept. 2018, 5 p.m." }, { utc: "2018-09-06T17:00:00Z" }],
    ["time-convert", { time: "@86400" }, { utc: "1970-01-02T00:00:00Z" }],
    ["date-info", { date: "29.02.2024" }, { date: "2024-02-29" }],
    ["calc", { expression: "floor(1/3*3) + ceil(sqrt(2)^2) + round(1/6*3)" }, { result: "4" }],
    ["calc", { expression: "sqrt(2)^2 - 2 + 1 mod (1/3)" }, { result: "0" }],
    ["calc", { expression: "10^145 + 0.5 - 10^145" }, { result: "0.5" }],
    ["split-amount", { amount: "−1.234,56 €", weights: [1] }, { shares: ["-1234.56"] }],
    ["unit-convert", { value: "1,5", from: "KG", to: "g" }, { result: "1500" }],
    ["unit-convert", { value: 1, from: "Cal", to: "cal" }, { result: "1000" }],
    ["json-query", { json: ["🍞", "ab"], path: "$[?length(@) == 1]" }, { json: '["🍞"]' }],
    ["unit-convert", { value: 1, from: "Cals", to: "J" }, { result: "4184" }],
    ["irr", { cashFlows: [-100, 60, -10, 71.5] }, { ratePercent: 10 }],
  ])("%s %j", async (slug, input, expected) => {
    expect(await call(slug, input)).toMatchObject(expected);
  });
});

test("YAML maps that each merge the one before twice are built once, and a map's own keys win", async () => {
  const chain = Array.from({ length: 60 }, (_, n) => `- &m${n + 1} {n: ${n + 1}, <<: [*m${n}, *m${n}]}`);
  const { json } = await call("yaml-to-json", { yaml: ['- &m0 {n: 0, "<<": rye}', ...chain].join("\n") });
  expect(JSON.parse(json).at(-1)).toEqual({ n: 60, "<<": "rye" });
});

describe("ambiguous, damaged or swelling input is refused", () => {
  const aliases = [..."bcdefghi"].map(
    (name, index) => `${name}: &${name} [${Array(9).fill(`*${"abcdefgh"[index]}`)}]`,
  );
  test.each([
    ["json-format", { json: '{"a":1,"\\u0061":2}' }, "twice"],
    ["json-format", { json: "[".repeat(5000) + "]".repeat(5000) }, "deep"],
    ["json-format", { json: [2 ** 60] }, "as text"],
    ["json-query", { json: LONG, path: "$" }, "would round"],
    ["json-flatten", { json: { a: { b: 1 }, "a.b": 2 } }, "two values"],
    ["yaml-to-json", { yaml: ["a: &a [x]", ...aliases].join("\n") }, "would pass"],
    ["yaml-to-json", { yaml: "a: &a 1\n---\nb: *a" }, "no anchor"],
    ["yaml-to-json", { yaml: "<<: 1" }, "not a map"],
    ["yaml-to-json", { yaml: "a: 1\nb: [" }, "at line 2"],
    ["json-to-yaml", { json: `${"[".repeat(99)}${Array(40_000).fill(1)}${"]".repeat(99)}` }, "would pass"],
    ["yaml-to-json", { yaml: `a: &a ${"x".repeat(50_000)}\nb: [${Array(50).fill("*a")}]` }, "would pass"],
    ["yaml-to-json", { yaml: "&a [*a]" }, "itself"],
    ["yaml-to-json", { yaml: "a: .inf" }, "cannot state"],
    ["yaml-to-json", { yaml: "a: 1\na: 2" }, "twice"],
    ["yaml-to-json", { yaml: "a: !Ref b" }, "tag"],
    ["xml-to-json", { xml: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>' }, "entity"],
    ["json-to-xml", { json: { "a><b": 1 } }, "no XML name"],
    ["csv-to-json", { csv: "a,b\n1,4,50" }, "line 2 has 3 cells"],
    ["csv-to-json", { csv: 'a,b\n1,"rye\n2,"oat"\n' }, "Quote"],
    ["csv-to-json", { csv: "Prices\na;b\n1;2" }, "title"],
    ["csv-to-json", { csv: "a,b;c\n1,2;3" }, "delimiter"],
    ["json-schema-validate", { json: {}, schema: { required: "a" } }, "required"],
    ["regex-replace", { text: "a".repeat(5000), pattern: "a", replacement: "$`" }, "would pass"],
    ["base64", { text: "Zm9v!", direction: "decode" }, "base64"],
    ["base64", { text: "/w==", direction: "decode" }, "UTF-8"],
    ["hash", { text: "\uD800" }, "surrogate"],
    ["compress", { text: gzipSync(Buffer.alloc(2e6)).toString("base64"), direction: "decode" }, "1 MB"],
    ["time-convert", { time: "2024-03-31 02:30", from: PARIS }, "does not exist"],
    ["time-convert", { time: `2024-03-31T02:30[${PARIS}]` }, "not a date"],
    ["time-convert", { time: "2024-10-27 02:30", from: PARIS }, "twice"],
    ["time-convert", { time: "2023-02-29" }, "not a date"],
    ["time-convert", { time: "3 March 2025 13:00 am" }, "not a date"],
    ["time-convert", { time: "01/02/2024" }, "month first"],
    ["time-convert", { time: "20240301120000" }, "could be a date"],
    ["time-convert", { to: "BST" }, "ambiguous"],
    ["time-convert", { to: "system" }, "not a time zone"],
    ["duration", { duration: "P1M" }, "no fixed length"],
    ["cron-next", { expression: "0 0 30 2 *" }, "cron"],
    ["calc", { expression: "1/(1/0)" }, "finite"],
    ["calc", { expression: "9^9^9" }, "finite"],
    ["calc", { expression: "max(1,000)" }, "thousands"],
    ["calc", { expression: "constructor(1)" }, "unexpected"],
    ["unit-convert", { value: 1, from: "gallons", to: "l" }, "countries"],
    ["unit-convert", { value: "1,234", from: "m", to: "km" }, "commas"],
    ["yaml-to-json", { yaml: "mode: 0644" }, "octal"],
    ["yaml-to-json", { yaml: "%YAML 1.1\n---\na: yes" }, "1.1"],
    ["html-to-markdown", { html: "<table><tr><td colspan=999999999>a</table>" }, "would pass"],
    ["json-schema-validate", { json: 5, schema: { minimum: 5, exclusiveMinimum: true } }, "exclusiveMinimum"],
    ["time-convert", { time: 45352 }, "could be a date"],
    ["time-convert", { time: "202503011200" }, "could be a date"],
    ["time-convert", { time: "2025-03-01T10:00+25:00" }, "not a date"],
    ["time-convert", { time: "Tuesday, March 3, 2025" }, "not a date"],
    ["date-add", { time: "2024-01-31", duration: "1y 6m" }, "months or minutes"],
    ["calc", { expression: "10^200 + 1 - 10^200" }, "not kept"],
    ["loan", { principal: "200.000", annualRatePercent: 3, payments: 12 }, "thousands"],
    ["irr", { cashFlows: [-1000, 3600, -4310, 1716] }, "several"],
  ])("%s, case %#", async (slug, input, cause) => {
    await expect(call(slug, input)).rejects.toMatchObject({
      name: "Refusal",
      message: expect.stringContaining(cause),
    });
  });
});

test("a column of numbers is read as a spreadsheet saved it, and refused where it would mislead", async () => {
  const [table, stats] = recordPacks.find(({ slug }) => slug === "csv-column-stats").steps;
  const read = async (...rows) => {
    const input = { csv: ["item;Price", ...rows].join("\n"), column: "price" };
    return stats.input(input, { table: await call("csv-to-json", table.input(input)) }).values;
  };
  expect(await read("a;1.234", "b;-4,5")).toEqual([1234, -4.5]);
  await expect(read("a;987", "b;1.234")).rejects.toThrow("row 2");
  await expect(read("a;1", "b;2", "Total;3")).rejects.toThrow("count twice");
});

describe("verification", () => {
  const part = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const pem = publicKey.export({ type: "spki", format: "pem" });
  function tokenOf(alg, claims, signer = (bytes) => sign(null, bytes, privateKey)) {
    const signed = `${part({ alg, kid: "one" })}.${part(claims)}`;
    return `${signed}.${signer(Buffer.from(signed)).toString("base64url")}`;
  }
  const verify = (token, more = {}) => call("jwt-verify", { token, key: pem, algorithm: "EdDSA", ...more });

  test("a JWT holds only with its own key, algorithm, claims, times and audience", async () => {
    const token = tokenOf("EdDSA", { aud: "shop" });
    const keys = [{ ...publicKey.export({ format: "jwk" }), kid: "one" }, { kid: "two" }];
    expect((await verify(`Bearer ${token}`)).valid).toBe(true);
    expect((await verify(token, { key: JSON.stringify({ keys }), audience: "shop" })).valid).toBe(true);
    const failures = await Promise.all([
      verify(token, { audience: "bank" }),
      verify(token.replace(part({ aud: "shop" }), part({ aud: "bank" }))),
      verify(`${token}=`),
      verify(tokenOf("EdDSA", { exp: 1 })),
      verify(tokenOf("EdDSA", { nbf: 1e11 })),
      verify(tokenOf("none", {}, () => Buffer.alloc(0))),
    ]);
    for (const failure of failures) expect(failure).toEqual({ valid: false, reason: expect.any(String) });
  });

  test("a public key is never taken for a shared secret", async () => {
    const forged = tokenOf("HS256", {}, (bytes) => createHmac("sha256", pem).update(bytes).digest());
    expect((await verify(forged)).valid).toBe(false);
    await expect(verify(forged, { algorithm: "HS256" })).rejects.toThrow("shared secret");
  });

  test("an HMAC matches only whole", async () => {
    const digest = createHmac("sha256", "key").update("rye").digest("hex");
    const check = async (signature) => (await call("hmac", { text: "rye", key: "key", signature })).valid;
    const signatures = [
      `sha256=${digest}`,
      Buffer.from(digest, "hex").toString("base64"),
      digest.slice(0, 32),
      "",
      "0".repeat(64),
    ];
    expect(await Promise.all(signatures.map(check))).toEqual([true, true, false, false, false]);
  });
});

describe("properties", () => {
  test.each(["base64", "base32", "base58", "hex", "compress", "url-encode", "html-entities"])(
    "%s decodes what it encodes",
    (slug) =>
      holds(anyText, async (text) => {
        const { result } = await call(slug, { text });
        expect((await call(slug, { text: result, direction: "decode" })).result).toBe(text);
      }),
  );

  test("JSON survives YAML", () =>
    holds(
      fc.oneof(anyJson, fc.constantFrom(LONG, '{"<<":{"a":1}}', '["1e3","~","0o7",1e21]')),
      async (json) => {
        const back = await call("yaml-to-json", await call("json-to-yaml", { json }));
        expect(await call("json-diff", { a: json, b: back.json })).toMatchObject({ patch: "[]" });
      },
    ));

  test("JSON is laid out as JSON.stringify does, and satisfies its inferred schema", () =>
    holds(anyJson, async (json) => {
      expect((await call("json-format", { json })).json).toBe(JSON.stringify(JSON.parse(json), null, 2));
      const { schema } = await call("json-schema-infer", { json });
      expect((await call("json-schema-validate", { json, schema })).valid).toBe(true);
    }));

  test("text survives XML and CSV", () =>
    holds(fc.string({ unit: fc.constantFrom(..."a é,;\"'<&>\t\r\n") }), async (inner) => {
      const json = JSON.stringify({ row: { "@a": inner, b: inner } });
      expect((await call("xml-to-json", await call("json-to-xml", { json }))).json).toBe(json);
      const rows = JSON.stringify([{ a: `x${inner}x`, b: "" }]);
      const { csv } = await call("json-to-csv", { json: rows });
      expect((await call("csv-to-json", { csv })).json).toBe(rows);
    }));

  test("a diff turns one text into the other", () => {
    const lines = fc.string({ unit: fc.constantFrom("a", "b\n", "\n", "-- c\n") });
    return holds(fc.tuple(lines, lines), async ([a, b]) => {
      const { patch } = await call("text-diff", { a, b });
      expect((await call("text-patch", { text: a, patch })).text).toBe(b);
    });
  });

  const longText = fc.string({
    unit: fc.constantFrom("Rye", " ", ". ", "3.5", "it's", "\r\n", "👩‍🍳", "🇫🇷", "e\u0301"),
    minLength: 400,
    maxLength: 600,
  });

  test("chunks cover the text, fit, and split no character", () =>
    holds(fc.tuple(longText, fc.integer({ min: 20, max: 200 })), async ([text, size]) => {
      const pieces = (await call("text-chunk", { text, size })).chunks.map((chunk) => chunk.text);
      expect(pieces.join("")).toBe(text);
      expect(pieces.every((piece) => piece.length <= size && piece.isWellFormed())).toBe(true);
    }));

  test("segmenting by windows agrees with segmenting the whole", () =>
    holds(
      fc.tuple(longText, fc.constantFrom("grapheme", "word", "sentence")),
      async ([text, granularity]) => {
        const whole = new Intl.Segmenter("en", { granularity }).segment(text);
        expect(segments(text, granularity)).toEqual(Array.from(whole, ({ segment }) => segment));
      },
    ));

  const cents = (money) => BigInt(money.replace(".", ""));
  const total = (amounts) => amounts.reduce((sum, money) => sum + cents(money), 0n);

  test("shares add up to the amount", () =>
    holds(
      fc.tuple(fc.bigInt(-(10n ** 30n), 10n ** 30n), fc.array(fc.integer({ min: 1 }), { minLength: 1 })),
      async ([amount, weights]) => {
        expect(total((await call("split-amount", { amount: String(amount), weights })).shares)).toBe(
          amount * 100n,
        );
      },
    ));

  test("a loan's payments are its principal and its interest", () =>
    holds(
      fc.record({
        principal: fc.integer({ min: 1 }),
        annualRatePercent: fc.nat(40),
        payments: fc.integer({ min: 1, max: 60 }),
      }),
      async (loan) => {
        const { schedule, totalInterest } = await call("loan", { ...loan, schedule: true });
        expect(total(schedule.map(({ payment }) => payment))).toBe(
          BigInt(loan.principal) * 100n + cents(totalInterest),
        );
      },
    ));

  test("cash flows are worth nothing at their rate of return", () =>
    holds(fc.array(fc.integer({ min: 30, max: 200 }), { minLength: 1 }), async (returns) => {
      const cashFlows = [-100, ...returns];
      expect(await call("npv", { cashFlows, ...(await call("irr", { cashFlows })) })).toEqual({
        npv: "0.00",
      });
    }));

  test("business days added are business days counted", () =>
    holds(fc.integer({ min: 1, max: 500 }), async (days) => {
      const holidays = ["2024-02-29"];
      const { date } = await call("add-business-days", { date: "2023-12-31", days, holidays });
      expect(await call("business-days", { from: "2024-01-01", to: date, holidays })).toEqual({
        businessDays: days,
      });
    }));

  test("new ids carry the time, and unique draws repeat nothing", async () => {
    const before = Date.now();
    for (const id of [...(await call("ulid", {})).ulids, ...(await call("uuid", { version: 7 })).uuids]) {
      const time = Date.parse((await call("id-inspect", { id })).time);
      expect(time >= before && time <= Date.now()).toBe(true);
    }
    const { numbers } = await call("random", { min: -2, max: 2, count: 5, unique: true });
    expect(numbers.sort((one, other) => one - other)).toEqual([-2, -1, 0, 1, 2]);
  });
});

describe("every handler answers valid input with valid output or a refusal", () => {
  const AWKWARD = [
    "",
    " ",
    "__proto__",
    "constructor",
    "\uD800",
    '{"\\ud800":1}',
    "null",
    "[]",
    "{}",
    "0",
    "-1",
    "1e999",
    "9999-12-31",
    "0001-01-01",
    "%",
    "a.b.c",
    "::",
    "P999999999999Y",
  ];

  function valuesOf(schema, sample) {
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (schema.anyOf) return fc.oneof(...schema.anyOf.map((option) => valuesOf(option, sample)));
    const bounds = { min: schema.minimum ?? schema.exclusiveMinimum, max: schema.maximum };
    if (schema.type === "boolean") return fc.boolean();
    if (schema.type === "integer") return fc.integer(bounds);
    if (schema.type === "number") return fc.oneof(fc.double({ ...bounds, noNaN: true }), fc.nat(3));
    if (schema.type === "array")
      return fc.array(valuesOf(schema.items, sample?.[0]), { minLength: schema.minItems, maxLength: 6 });
    if (schema.type === "object") {
      const members = Object.entries(schema.properties).map(([name, member]) => [
        name,
        fc.oneof(fc.constant(sample?.[name]), valuesOf(member, sample?.[name])),
      ]);
      return fc.record(Object.fromEntries(members));
    }
    const usual = typeof sample === "string" ? sample : "";
    const mistyped = fc
      .tuple(fc.nat(usual.length), fc.string({ maxLength: 2 }))
      .map(([place, slip]) => usual.slice(0, place) + slip + usual.slice(place + 1));
    return fc.oneof(mistyped, anyText, fc.constantFrom(...AWKWARD), schema.type ? mistyped : anyJson);
  }

  test.each(TOOLS.map((tool) => [tool.slug, tool]))("%s", async (slug, tool) => {
    if (tool.sized) await call(slug, tool.sized(10));
    const inputs = valuesOf(z.toJSONSchema(tool.input, { io: "input" }), tool.example.input);
    await holds(
      inputs.filter((input) => tool.input.safeParse(input).success),
      async (input) => {
        await call(slug, input).catch((error) => {
          if (!(error instanceof Refusal)) throw error;
        });
      },
    );
  });
});
