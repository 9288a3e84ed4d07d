import { expect, test } from "@jest/globals";
import { resolveAddress, resolveHost } from "./hosts.ts";

test.each([
  ["awning.example", "site"],
  ["WWW.Awning.Example.:443", "site"],
  ["127.0.0.1:4021", "site"],
  ["[::1]:4021", "site"],
  ["Early-Rise.awning.example.:8080", { slug: "early-rise" }],
  ["www.EarlyRise.example.", { domain: "earlyrise.example" }],
  ["notawning.example", { domain: "notawning.example" }],
  ["awning.example.other.example", { domain: "awning.example.other.example" }],
  ["127.0.0.1.other.example", { domain: "127.0.0.1.other.example" }],
  ["someone@awning.example", undefined],
  ["", undefined],
  [undefined, undefined],
])("the Host %j is %j", (header, expected) => {
  expect(resolveHost(header, "awning.example")).toEqual(expected);
});

test.each([
  [" Early-Rise ", { slug: "early-rise" }],
  ["HTTPS://early-rise.awning.example/#loaf", { slug: "early-rise" }],
  ["www.earlyrise.example/", { domain: "earlyrise.example" }],
  ["awning.example", undefined],
  ["", undefined],
])("the typed address %j is %j", (typed, expected) => {
  expect(resolveAddress(typed, "awning.example")).toEqual(expected);
});
