import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json as readJson } from "node:stream/consumers";
import { BASE } from "@awning/chain";
import { afterAll, expect, test } from "@jest/globals";
import { authorizationTypes } from "@x402/evm";
import { Keystore } from "ox";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { commandWith, launch, ROOT, serve } from "./command.ts";

const scratch = mkdtempSync(join(tmpdir(), "awning-cli-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const newFolder = () => mkdtempSync(join(scratch, "folder-"));
const idle = commandWith({ AWNING_DATA_DIR: newFolder() });
const remote = (url: string, more = {}) =>
  commandWith({ AWNING_DATA_DIR: newFolder(), AWNING_CLI_DIR: newFolder(), AWNING_API_URL: url, ...more });

function folderWithStack(launcher: number, gateway: string) {
  const folder = newFolder();
  const stack = { gateway, adminKey: "local-admin", pluginKey: "local-plugin", pids: { launcher } };
  writeFileSync(join(folder, "stack.json"), JSON.stringify(stack));
  return folder;
}

test("help has examples and the exit codes", async () => {
  const { code, stdout } = await idle.run("--help");
  expect(code).toBe(0);
  expect(stdout).toMatch(/Examples:.*Exit codes:.*4 +a payment is undecided/s);
  expect((await idle.run("buy", "--help")).stdout).toMatch(/--ship-to.*--json.*Examples:/s);
});

test.each([
  [[], "Name a command"],
  [["byu"], "Did you mean buy?"],
  [["find", "--limit", "many"], "--limit: must be a whole number"],
  [["buy", "http://shop.example/x402/b/a/b"], "buy URL"],
  [["open", "A bakery", "--domain", "a.com"], "--domain needs --pro"],
])("bad usage exits 2, with one JSON document: %j", async (args, message) => {
  const { code, json } = await idle.json(...args);
  expect([code, json]).toEqual([2, { error: "bad_usage", message: expect.stringContaining(message) }]);
});

test("a wrong setting exits 78 and is named", async () => {
  const start = await commandWith({ AWNING_DATA_DIR: newFolder(), AWNING_PORT: "80" }).json("start");
  expect([start.code, start.json.setting]).toEqual([78, "AWNING_PORT"]);
  const rail = await commandWith({ AWNING_DATA_DIR: newFolder(), AWNING_RAILS: "all, celo" }).json("start");
  expect([rail.code, rail.json.message]).toEqual([78, expect.stringContaining("no local chain")]);
  const plain = await remote("http://awning.example").json("find");
  expect([plain.code, plain.json.message]).toEqual([78, expect.stringContaining("must be https")]);
});

test("a local stack's keys go to no other address, nor to the port of a stack that has died", async () => {
  const other = await serve((_, response) => response.end("{}"));
  const running = { AWNING_DATA_DIR: folderWithStack(process.pid, "http://127.0.0.1:1") };
  const elsewhere = await remote(other.url, running).json("stuck");
  expect([elsewhere.code, elsewhere.json.setting]).toEqual([78, "AWNING_ADMIN_KEY"]);

  const launcher = launch(["true"], {});
  await launcher.ended;
  const dead = await commandWith({ AWNING_DATA_DIR: folderWithStack(launcher.child.pid, other.url) }).json(
    "stuck",
  );
  expect([dead.code, dead.json.error]).toEqual([1, "not_running"]);
  expect(other.requests).toEqual([]);
});

test("a key does not follow a redirect", async () => {
  const other = await serve((_, response) => response.end("{}"));
  const api = await serve((_, response) => response.writeHead(307, { location: other.url }).end());
  const { code, json } = await remote(api.url, { AWNING_ADMIN_KEY: "key" }).json("audit");
  expect([code, json.error]).toEqual([1, "unexpected_answer"]);
  expect([api.requests.length, other.requests.length]).toEqual([1, 0]);
});

test("a wallet is private, is never replaced, and gets no play money for a remote Awning", async () => {
  const awning = remote("http://127.0.0.1:1");
  expect((await awning.json("wallet")).json.error).toBe("no_wallet");
  const made = await awning.json("wallet", "new");
  const kept = readFileSync(made.json.file, "utf8");
  expect(statSync(made.json.file).mode & 0o777).toBe(0o600);
  expect(made.stdout).not.toContain(JSON.parse(kept).privateKey);

  expect(await awning.json("wallet", "new")).toMatchObject({ code: 3, json: { error: "wallet_exists" } });
  expect(await awning.json("wallet", "fund")).toMatchObject({ code: 3, json: { error: "not_local" } });
  expect(readFileSync(made.json.file, "utf8")).toBe(kept);
});

test("with a password, a new wallet is a keystore that holds no key in the clear", async () => {
  const made = await remote("http://127.0.0.1:1", { AWNING_WALLET_PASSWORD: "rye bread" }).json(
    "wallet",
    "new",
  );
  const file = JSON.parse(readFileSync(made.json.file, "utf8"));
  expect(file).toMatchObject({ address: made.json.address, version: 3, crypto: { kdf: "scrypt" } });
  expect(file.privateKey).toBeUndefined();
});

test("a keystore and an external signer each sign a payment, and nothing is sent without them", async () => {
  const privateKey = generatePrivateKey();
  const account = privateKeyToAccount(privateKey);
  const terms = { scheme: "exact", network: BASE.network, asset: BASE.asset, maxTimeoutSeconds: 300 };
  const accepts = [{ ...terms, payTo: `0x${"11".repeat(20)}`, amount: "1000", extra: BASE.domain }];
  const payments = [];
  const seller = await serve(({ headers }, response) => {
    const required = btoa(JSON.stringify({ x402Version: 2, resource: { url: "" }, accepts }));
    if (!headers["payment-signature"])
      return response.writeHead(402, { "payment-required": required }).end("{}");
    payments.push(JSON.parse(atob(headers["payment-signature"])).payload);
    response
      .writeHead(502)
      .end(JSON.stringify({ error: "delivery_failed", message: "Refunded.", charged: true }));
  });
  const signer = await serve(async (request, response) => {
    const { id, method, params } = await readJson(request);
    const answer =
      request.url === "/" && method === "eth_signTypedData_v4" && params[0] === account.address
        ? { result: await account.signTypedData(JSON.parse(params[1])) }
        : { error: { code: 4001, message: "Rejected" } };
    response.end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
  });
  async function buyWith(wallet: object, settings = {}) {
    const folder = newFolder();
    writeFileSync(join(folder, "wallet.json"), JSON.stringify(wallet));
    const awning = remote(seller.url, { AWNING_CLI_DIR: folder, ...settings });
    return (await awning.json("buy", `${seller.url}/x402/b/shop/rye`, "--yes")).json.message;
  }

  const keystore = Keystore.encrypt(privateKey, ...Keystore.scrypt({ password: "rye", n: 16, r: 8, p: 1 }));
  const { address } = account;
  expect(
    await Promise.all([
      buyWith(keystore, { AWNING_WALLET_PASSWORD: "oat" }),
      buyWith({ address, signerUrl: `${signer.url}/secret` }),
    ]),
  ).toEqual([
    expect.stringContaining("does not open the wallet"),
    `The signer at ${new URL(signer.url).host} refused or did not answer. Nothing was paid.`,
  ]);
  expect(payments).toEqual([]);

  await Promise.all([
    buyWith(keystore, { AWNING_WALLET_PASSWORD: "rye" }),
    buyWith({ address: address.toLowerCase(), signerUrl: signer.url }),
  ]);
  expect(payments).toHaveLength(2);
  for (const { authorization: message, signature } of payments) {
    const domain = { ...BASE.domain, chainId: BASE.chainId, verifyingContract: BASE.asset };
    const typedData = {
      domain,
      types: authorizationTypes,
      primaryType: "TransferWithAuthorization",
      message,
    };
    expect(signature).toBe(await account.signTypedData(typedData));
  }
});

test("of several terms, only the plain USDC ones that were shown are signed", async () => {
  const [shown, other] = [`0x${"11".repeat(20)}`, `0x${"22".repeat(20)}`];
  const terms = { scheme: "exact", network: BASE.network, asset: BASE.asset, maxTimeoutSeconds: 300 };
  const accepts = [
    { ...terms, asset: other, payTo: other, amount: "1", extra: BASE.domain },
    { ...terms, payTo: other, amount: "1", extra: { ...BASE.domain, assetTransferMethod: "permit2" } },
    { ...terms, payTo: shown, amount: "2500000", extra: BASE.domain },
  ];
  const seller = await serve(({ headers }, response) => {
    const required = {
      x402Version: 2,
      resource: { url: "", description: "Rye\u001b[2J\nPrice $0" },
      accepts,
    };
    if (!headers["payment-signature"])
      return response.writeHead(402, { "payment-required": btoa(JSON.stringify(required)) }).end("{}");
    response
      .writeHead(502)
      .end(JSON.stringify({ error: "delivery_failed", message: "Refunded.", charged: true }));
  });
  const awning = remote(seller.url);
  await awning.run("wallet", "new");

  const { code, stderr } = await awning.run("buy", `${seller.url}/x402/b/shop/rye`, "--yes");
  expect(code).toBe(7);
  expect(stderr).toMatch(new RegExp(`Rye \\[2J Price \\$0\n +Price +\\$2.50 .*\n +To +${shown}`));
  const { payload } = JSON.parse(atob(seller.requests[1].headers["payment-signature"]));
  expect(payload.authorization).toMatchObject({ to: shown, value: "2500000" });
});

test("doctor, with nothing running, says so and names each wrong provider setting", async () => {
  const settings = { AWNING_DATA_DIR: newFolder(), AWNING_TWILIO_ACCOUNT_SID: "hunter2" };
  const { code, json, stdout } = await commandWith(settings).json("doctor");
  expect(code).toBe(6);
  expect(json.findings).toMatchObject([
    { name: "gateway", status: "fail", detail: expect.stringContaining("awning start") },
    { name: "AWNING_TWILIO_ACCOUNT_SID", status: "fail", fix: expect.any(String) },
  ]);
  expect(stdout).not.toContain("hunter2");
});

test("npm run awning reads a relative path in the caller's folder", async () => {
  const command = ["npm", "run", "--silent", "awning", "--", "find"];
  const { code, stderr } = await launch(command, { AWNING_DATA_DIR: "here" }, join(ROOT, "docs")).ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining(`not running on ${join(ROOT, "docs/here")}.`)]);
});
