import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Abi, Hex } from "viem";
import { CACHE_DIR, REPO_ROOT } from "../processes/environment.ts";
import { writePrivateFile } from "../write-private-file.ts";

export interface CompiledContract {
  abi: Abi;
  /** What a deployment sends. */
  bytecode: Hex;
  /** What `anvil_setCode` places. */
  deployedBytecode: Hex;
}

interface SolcOutput {
  errors?: Array<{ severity: string; formattedMessage: string }>;
  contracts?: Record<
    string,
    Record<string, { abi: Abi; evm: Record<"bytecode" | "deployedBytecode", { object: string }> }>
  >;
}

const require = createRequire(import.meta.url);
const SOURCE_NAME = "source.sol";

/** In a process of its own, because the compiler holds on to a few hundred megabytes. */
async function runSolc(input: string): Promise<SolcOutput> {
  const solc = promisify(execFile)(
    process.execPath,
    [require.resolve("solc/solc.js"), "--standard-json", "--base-path", join(REPO_ROOT, "node_modules")],
    { maxBuffer: 64 * 1024 * 1024 },
  );
  solc.child.stdin?.end(input);
  const { stdout } = await solc;
  // A remark about SMT solvers may come first.
  return JSON.parse(stdout.slice(stdout.indexOf("{")));
}

/** Compiles one contract of a source, which may import from @openzeppelin/contracts. The result is cached on disk. */
export async function compileSolidity(source: string, contractName: string): Promise<CompiledContract> {
  const input = JSON.stringify({
    language: "Solidity",
    sources: { [SOURCE_NAME]: { content: source } },
    settings: {
      evmVersion: "cancun",
      optimizer: { enabled: true, runs: 10_000 },
      outputSelection: {
        [SOURCE_NAME]: { [contractName]: ["abi", "evm.bytecode.object", "evm.deployedBytecode.object"] },
      },
    },
  });
  const versions = ["solc", "@openzeppelin/contracts"].map((name) => require(`${name}/package.json`).version);
  const cached = join(CACHE_DIR, `solidity-${hash("sha256", `${versions} ${input}`)}.json`);
  if (existsSync(cached)) return JSON.parse(await readFile(cached, "utf8"));

  const { errors = [], contracts } = await runSolc(input);
  const contract = contracts?.[SOURCE_NAME]?.[contractName];
  if (!contract) {
    const reasons = errors.map(({ formattedMessage }) => formattedMessage);
    throw new Error([`The source gives no contract ${contractName}.`, ...reasons].join("\n"));
  }
  const compiled: CompiledContract = {
    abi: contract.abi,
    bytecode: `0x${contract.evm.bytecode.object}`,
    deployedBytecode: `0x${contract.evm.deployedBytecode.object}`,
  };
  await mkdir(CACHE_DIR, { recursive: true });
  writePrivateFile(cached, JSON.stringify(compiled));
  return compiled;
}
