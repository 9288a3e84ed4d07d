import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { faucetEndowment, prepareChain } from "./chain/anvil.ts";
import { openDataFolder } from "./data-folder.ts";
import { reservePorts } from "./ports.ts";
import { preparePostgres } from "./postgres.ts";
import { randomSecret } from "./secrets.ts";
import { type OnStop, setUp } from "./set-up.ts";

async function scratchSpace(onStop: OnStop) {
  const folder = openDataFolder();
  onStop(folder.close);
  const { ports, release } = await reservePorts();
  onStop(release);
  return { folder, ports };
}

/** A new, migrated database with nothing around it. `stop` removes it. */
export function startPostgres() {
  return setUp(async (onStop) => {
    const { folder, ports } = await scratchSpace(onStop);
    const postgres = await preparePostgres(folder, { port: ports.postgres, password: randomSecret() });
    onStop(postgres.server.stop);
    await postgres.start();
    return { databaseUrl: postgres.databaseUrl };
  });
}

/** A new chain with USDC and Multicall3, and nothing around it. It is never saved. */
export function startChain({ blockTime = 0 } = {}) {
  return setUp(async (onStop) => {
    const { folder, ports } = await scratchSpace(onStop);
    const faucetKey = generatePrivateKey();
    const endowments = [faucetEndowment(privateKeyToAddress(faucetKey))];
    const chain = prepareChain(folder, { port: ports.chain, blockTime, endowments, isSaved: false });
    onStop(chain.stop);
    await chain.start();
    return { rpcUrl: chain.rpcUrl, faucetKey };
  });
}
