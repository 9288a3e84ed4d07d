// The stock facilitator, tuned: nonces managed in memory, JSON-RPC batching, quick polling, no replacement checks.
import { serve } from "@hono/node-server";
import { x402Facilitator } from "@x402/core/facilitator";
import { toFacilitatorEvmSigner } from "@x402/evm";
import { ExactEvmScheme } from "@x402/evm/exact/facilitator";
import { Hono } from "hono";
import { createNonceManager, createWalletClient, http, publicActions } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { base } from "viem/chains";
import { jsonRpc } from "viem/nonce";

function facilitatorOn({ rpcUrl, faucetKey }) {
  const account = privateKeyToAccount(faucetKey, { nonceManager: createNonceManager({ source: jsonRpc() }) });
  const chain = { ...base, rpcUrls: { default: { http: [rpcUrl] } } };
  const transport = http(rpcUrl, { batch: true });
  const client = createWalletClient({ account, chain, transport, pollingInterval: 50 }).extend(publicActions);
  const signer = toFacilitatorEvmSigner({
    ...client,
    address: account.address,
    waitForTransactionReceipt: (args) =>
      client.waitForTransactionReceipt({ ...args, checkReplacement: false }),
  });
  return new x402Facilitator().register("eip155:8453", new ExactEvmScheme(signer));
}

let facilitator = facilitatorOn(JSON.parse(process.argv[2]));

const app = new Hono()
  .get("/supported", (c) => c.json(facilitator.getSupported()))
  .post("/:step{verify|settle}", async (c) => {
    const { paymentPayload, paymentRequirements } = await c.req.json();
    return c.json(await facilitator[c.req.param("step")](paymentPayload, paymentRequirements));
  })
  // A new chain for each round, in a process that stays warm.
  .put("/chain", async (c) => {
    facilitator = facilitatorOn(await c.req.json());
    return c.json({});
  });
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => process.send(port));
process.on("disconnect", () => process.exit());
