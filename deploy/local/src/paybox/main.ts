// One call to the plugin, through the stand-in, against the stack that `npm start` runs.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { ATOMIC_PER_DOLLAR, formatUsd } from "@awning/contracts";
import type { Hex } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { fundUsdc } from "../chain/wallets.ts";
import type { StackAddresses } from "../stack-addresses.ts";
import { writePrivateFile } from "../write-private-file.ts";
import { createPayBox } from "./index.ts";

const USAGE = `npm run paybox -- <tool> ['<arguments as JSON>'] [--yes]`;
const PLAY_MONEY = 1_000n * ATOMIC_PER_DOLLAR;
const dataDir = process.env.AWNING_DATA_DIR || ".data";

function readStack(): StackAddresses {
  const file = join(dataDir, "stack.json");
  if (!existsSync(file)) throw new Error(`There is no ${file}. Run npm start first.`);
  return JSON.parse(readFileSync(file, "utf8"));
}

/** The same wallet on every run, since only the wallet that paid can collect a purchase's answer. */
async function loadWallet(stack: StackAddresses) {
  const file = join(dataDir, "paybox-wallet.key");
  if (existsSync(file)) return privateKeyToAccount(readFileSync(file, "utf8") as Hex);
  const key = generatePrivateKey();
  const account = privateKeyToAccount(key);
  await fundUsdc(stack, account.address, PLAY_MONEY);
  writePrivateFile(file, key);
  return account;
}

async function userSaysYes(): Promise<boolean> {
  process.stderr.write("Approve? [y/N] ");
  for await (const line of createInterface(process.stdin)) return /^\s*y(es)?\s*$/i.test(line);
  return false;
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { yes: { type: "boolean" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(USAGE);
    process.exit(0);
  }
  const [tool, input = "{}"] = positionals;
  const stack = readStack();
  const account = await loadWallet(stack);
  const paybox = createPayBox({
    stack,
    account,
    approve({ amount, payTo, description }) {
      console.error(`Pay ${formatUsd(amount)} to ${payTo} for ${JSON.stringify(description)}`);
      return values.yes || userSaysYes();
    },
  });

  if (tool) {
    const { result, proposal, response } = await paybox.usePlugin(tool, JSON.parse(input));
    if (proposal || result.isError) console.error(result.content[0]?.text);
    if (proposal && !response) console.error("Declined. Nothing was paid.");
    if (!result.isError) console.log(JSON.stringify(response ?? result.structuredContent, null, 2));
    process.exitCode = result.isError || (proposal && response?.status !== 200) ? 1 : 0;
  } else {
    const names = (await paybox.listTools()).map(({ name }) => `  ${name}`);
    console.log([USAGE, `It pays from ${account.address}. The tools:`, ...names].join("\n"));
  }
} catch (error) {
  console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  process.exitCode = 1;
} finally {
  // A terminal that has been read from would keep the process alive.
  process.stdin.destroy();
}
