import type { Hosting } from "@awning/providers";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { ample, type Sandbox, startSandbox } from "./harness.ts";

const OLDER = Array.from({ length: 201 }, (_, n) => ({
  name: `older-${n}.com`,
  verified: true,
  createdAt: n,
}));

let sandbox: Sandbox;
let hosting: Hosting;

beforeAll(async () => {
  sandbox = await startSandbox({ state: { hostedDomains: OLDER } });
  ({ hosting } = sandbox.providers());
});
afterAll(() => sandbox.stop());

const hosted = async (domain) =>
  (await sandbox.resources()).hostedDomains.filter((d) => d.apexName === domain);

test("a domain and its www are attached once and detached, however often it is asked", async () => {
  await Promise.all([hosting.attach("crumb.com", ample()), hosting.attach("crumb.com", ample())]);
  await hosting.attach("crumb.com", ample());
  expect(await hosted("crumb.com")).toMatchObject([
    { name: "crumb.com", redirect: null },
    { name: "www.crumb.com", redirect: "crumb.com" },
  ]);

  await Promise.all([hosting.detach("crumb.com", ample()), hosting.detach("crumb.com", ample())]);
  await hosting.detach("crumb.com", ample());
  expect(await hosted("crumb.com")).toEqual([]);
});

test("a retry finishes what a lost reply left half done", async () => {
  await sandbox.control("/_faults", { target: "vercel.add", mode: "lost_reply", times: 1 });
  await expect(hosting.attach("half.com", ample())).rejects.toMatchObject({ refused: false });
  await hosting.attach("half.com", ample());
  expect(await hosted("half.com")).toHaveLength(2);
});

test.each([
  ["elsewhere", "domain_already_in_use"],
  ["unverified", "DOMAIN_UNVERIFIED"],
])("a domain that would not be served (%s) is refused", async (state, code) => {
  const domain = `${state}.com`;
  await sandbox.control("/_domains", { domain, hosting: state });
  await expect(hosting.attach(domain, ample())).rejects.toMatchObject({ refused: true, code });
  await hosting.detach(domain, ample());
  expect(await hosted(domain)).toEqual([]);
});

test("the list follows its pages", async () => {
  const names = (await sandbox.resources()).hostedDomains.map(({ name }) => name);
  expect((await hosting.listAttached(ample())).sort()).toEqual(names.sort());
});
