import { expect, test } from "@jest/globals";
import { HTTPFacilitatorClient } from "@x402/core/server";
import { declareDiscoveryExtension, withBazaar } from "@x402/extensions/bazaar";
import { call, eventually, quoteOf, sign } from "../../support/index.ts";
import { runCrawl } from "../workflows.ts";
import type { World } from "./world.ts";

export function cataloguing(world: World) {
  const { awning, seller, pay, settle, shown, standings, caughtUp, refresh } = world;

  test("a stock seller is paid once, and the official client finds it", async () => {
    const site = seller({
      "GET /tides": { description: "Tide tables for any harbour", serviceName: "Tidewatch", tags: ["sea"] },
    });
    const url = `${site.origin}/tides`;
    await pay(`${url}?harbour=private`);

    const { bazaar } = withBazaar(new HTTPFacilitatorClient({ url: awning.stack.facilitator })).extensions;
    const found = await eventually(async () => {
      const { resources } = await bazaar.search({ query: "harbour tide tables" });
      expect(resources[0]?.resource).toBe(url);
      return resources[0];
    });
    expect(found).toMatchObject({
      serviceName: "Tidewatch",
      tags: ["sea"],
      accepts: [{ amount: "2000", payTo: site.owner.address }],
    });
    expect((await bazaar.listResources({ payTo: site.owner.address })).items).toHaveLength(1);
    await caughtUp(url);
    expect(await settle(await quoteOf(url))).toEqual({ status: "success" });
  });

  test("broken metadata still pays, and its seller sees why it is unlisted, mends it and refreshes", async () => {
    const site = seller({ "GET /moon": { description: "Phases of the moon" } });
    const url = `${site.origin}/moon`;
    const quote = await quoteOf(url);
    quote.extensions.bazaar.schema.properties.input.properties.queryParams.required = ["date"];
    const rejectedReason = "schema_mismatch: info.input.queryParams.date is required";

    expect(await settle(quote)).toEqual({ status: "rejected", rejectedReason });
    expect(await awning.balanceOf(site.owner.address)).toBe(2_000n);
    await caughtUp(url);
    expect(await standings(url)).toMatchObject([{ status: "rejected", reason: rejectedReason }]);
    expect(await shown(url)).toBeUndefined();
    expect(await refresh(url)).toMatchObject([{ status: "listed", reason: null }]);
  });

  test("a route that is sold under three values is one listing, with a template and an address that answers 402", async () => {
    const site = seller({ "GET /ships/:name": { description: "Where a ship is" } });
    for (const name of ["beagle", "endeavour", "fram"]) await pay(`${site.origin}/ships/${name}`);
    await caughtUp(site.origin);

    const { items } = (await world.facilitator("GET", `/discovery/resources?payTo=${site.owner.address}`))
      .body;
    expect(items).toMatchObject([{ extensions: { bazaar: { routeTemplate: "/ships/:name" } } }]);
    expect((await call("GET", items[0].resource)).status).toBe(402);
    expect(JSON.stringify([items, await standings(site.origin)])).not.toMatch(/beagle|endeavour|fram"/);
  });

  test("a verification lists a resource only where AWNING_INDEX_ON is verified", async () => {
    const eager = await awning.stack.startReplica("facilitator", { AWNING_INDEX_ON: "verified" });
    const site = seller({ "GET /frost": {}, "GET /thaw": {} });
    async function verify(facilitator: string, url: string) {
      const quote = await quoteOf(url);
      const { envelope, accepted } = await sign(world.buyer, "", { quote });
      const paymentPayload = { ...envelope, extensions: quote.extensions };
      const body = { x402Version: 2, paymentPayload, paymentRequirements: accepted };
      expect((await call("POST", `${facilitator}/verify`, { body })).body.isValid).toBe(true);
    }
    await verify(awning.stack.facilitator, `${site.origin}/frost`);
    await verify(eager.url, `${site.origin}/thaw`);
    await caughtUp(site.origin);
    await eager.stop();
    expect(await standings(site.origin)).toMatchObject([{ url: `${site.origin}/thaw`, status: "listed" }]);
    expect(await awning.balanceOf(site.owner.address)).toBe(0n);
  });

  test("an MCP server's tools are listings of their own", async () => {
    const site = seller({ "GET /terms": {} });
    const { accepts } = await quoteOf(`${site.origin}/terms`);
    const url = `${site.origin}/mcp`;
    const quoteFor = (toolName: string) => ({
      x402Version: 2,
      resource: { url, description: `The tool ${toolName}` },
      accepts,
      extensions: declareDiscoveryExtension({ toolName, inputSchema: { type: "object" } }),
    });
    site.answer = async (request) => {
      const { id, params } = await request.json();
      const result = params?.name
        ? { isError: true, content: [], structuredContent: quoteFor(params.name) }
        : {};
      return new Response(`event: message\ndata: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
    };

    for (const tool of ["sum", "product"]) await settle(quoteFor(tool));
    await eventually(async () =>
      expect((await standings(url)).map(({ id }) => id).sort()).toEqual([
        `mcp ${url} product`,
        `mcp ${url} sum`,
      ]),
    );
  });

  test("a listing that nothing confirms for a week drops out, and a refresh brings it back", async () => {
    const site = seller({ "GET /fog": { description: "Fog warnings" } });
    const url = `${site.origin}/fog`;
    await world.register(site.origin);
    await awning.sql("UPDATE listings SET last_seen_at = now() - interval '8 days' WHERE url = $1", [url]);
    await runCrawl(awning);
    expect(await standings(url)).toMatchObject([{ status: "stale" }]);
    expect(await shown(url)).toBeUndefined();
    expect(await refresh(url)).toMatchObject([{ status: "listed" }]);
  });
}
