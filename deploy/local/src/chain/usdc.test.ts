import { BASE, MULTICALL3 } from "@awning/chain";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import {
  concat,
  encodeFunctionData,
  multicall3Abi,
  numberToHex,
  parseAbi,
  parseEventLogs,
  parseSignature,
} from "viem";
import { generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { chainClient, compileSolidity, fundUsdc, startChain, usdcBalance } from "../index.ts";

const TERMS =
  "address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce";
const abi = parseAbi([
  `function transferWithAuthorization(${TERMS}, bytes signature)`,
  `function transferWithAuthorization(${TERMS}, uint8 v, bytes32 r, bytes32 s)`,
  "function cancelAuthorization(address authorizer, bytes32 nonce, bytes signature)",
  "function authorizationState(address authorizer, bytes32 nonce) view returns (bool)",
  "event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)",
  "event AuthorizationCanceled(address indexed authorizer, bytes32 indexed nonce)",
  "event Transfer(address indexed from, address indexed to, uint256 value)",
]);
const CURVE_ORDER = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141n;
const SMART_WALLET = `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.26;
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
contract Wallet {
    address immutable owner;
    constructor(address owner_) { owner = owner_; }
    function isValidSignature(bytes32 digest, bytes memory signature) external view returns (bytes4) {
        return ECDSA.recover(digest, signature) == owner ? this.isValidSignature.selector : bytes4(0);
    }
}`;

const chain = await startChain();
const client = chainClient(chain);
const sender = privateKeyToAccount(chain.faucetKey);
const payer = privateKeyToAccount(generatePrivateKey());
beforeAll(() => fundUsdc(chain, payer.address, 1_000n));
afterAll(chain.stop);

function sign(signer, primaryType, fields, message) {
  const members = fields.split(", ").map((field) => field.split(" "));
  return signer.signTypedData({
    domain: { ...BASE.domain, chainId: BASE.chainId, verifyingContract: BASE.asset },
    types: { [primaryType]: members.map(([type, name]) => ({ type, name })) },
    primaryType,
    message,
  });
}

async function authorize(changes = {}, signer = payer) {
  const message = {
    from: payer.address,
    to: privateKeyToAddress(generatePrivateKey()),
    value: 7n,
    validAfter: 0n,
    validBefore: BigInt(Math.floor(Date.now() / 1000) + 600),
    nonce: generatePrivateKey(),
    ...changes,
  };
  const signature = await sign(signer, "TransferWithAuthorization", TERMS, message);
  return { ...message, terms: Object.values(message), signature };
}

async function send(call) {
  const hash = await client.writeContract({ account: sender, address: BASE.asset, abi, ...call });
  const { logs } = await client.waitForTransactionReceipt({ hash });
  return parseEventLogs({ abi, logs }).map(({ eventName }) => eventName);
}

const forms = {
  bytes: (signature) => [signature],
  "v, r, s": (signature) => {
    const { v, r, s } = parseSignature(signature);
    return [Number(v), r, s];
  },
};
const transfer = ({ terms, signature }, form = "bytes") =>
  send({ functionName: "transferWithAuthorization", args: [...terms, ...forms[form](signature)] });
const isSpent = ({ from, nonce }) =>
  client.readContract({ address: BASE.asset, abi, functionName: "authorizationState", args: [from, nonce] });

test.each(Object.keys(forms))("an authorization signed as %s pays once", async (form) => {
  const authorization = await authorize();
  expect(await isSpent(authorization)).toBe(false);
  expect(await transfer(authorization, form)).toEqual(["AuthorizationUsed", "Transfer"]);
  expect(await usdcBalance(chain, authorization.to)).toBe(7n);
  expect(await isSpent(authorization)).toBe(true);
  await expect(transfer(authorization, form)).rejects.toThrow("used or canceled");
});

test.each(Object.keys(forms))("a contract wallet decides on a signature given as %s", async (form) => {
  const { abi, bytecode } = await compileSolidity(SMART_WALLET, "Wallet");
  const hash = await client.deployContract({ account: sender, abi, bytecode, args: [payer.address] });
  const { contractAddress: from } = await client.waitForTransactionReceipt({ hash });
  await fundUsdc(chain, from, 7n);
  await expect(transfer(await authorize({ from }, sender), form)).rejects.toThrow("invalid signature");
  await transfer(await authorize({ from }), form);
  expect(await usdcBalance(chain, from)).toBe(0n);
});

test("the high-s twin of a signature is refused", async () => {
  const authorization = await authorize();
  const { r, s, v } = parseSignature(authorization.signature);
  const twin = concat([r, numberToHex(CURVE_ORDER - BigInt(s), { size: 32 }), v === 27n ? "0x1c" : "0x1b"]);
  await expect(transfer({ ...authorization, signature: twin })).rejects.toThrow("invalid signature");
});

test.each([
  ["is expired", { validBefore: 1n }],
  ["is not yet valid", { validAfter: 2n ** 40n }],
  ["exceeds balance", { value: 1_001n }],
])("an authorization that %s is refused", async (reason, changes) => {
  await expect(transfer(await authorize(changes))).rejects.toThrow(reason);
});

test("a cancellation spends the nonce and pays nothing", async () => {
  const authorization = await authorize();
  const { from: authorizer, nonce } = authorization;
  const fields = "address authorizer, bytes32 nonce";
  const signature = await sign(payer, "CancelAuthorization", fields, { authorizer, nonce });
  expect(await send({ functionName: "cancelAuthorization", args: [authorizer, nonce, signature] })).toEqual([
    "AuthorizationCanceled",
  ]);
  expect(await isSpent(authorization)).toBe(true);
  await expect(transfer(authorization)).rejects.toThrow("used or canceled");
});

test("Multicall3 settles the good entry of a batch beside a bad one", async () => {
  const batch = [await authorize({ validBefore: 1n }), await authorize()];
  const calls = batch.map(({ terms, signature }) => ({
    target: BASE.asset,
    allowFailure: true,
    callData: encodeFunctionData({
      abi,
      functionName: "transferWithAuthorization",
      args: [...terms, signature],
    }),
  }));
  await send({
    address: MULTICALL3,
    abi: multicall3Abi,
    functionName: "aggregate3",
    args: [calls],
    gas: 500_000n,
  });
  expect(await Promise.all(batch.map(isSpent))).toEqual([false, true]);
});

test("many callers fund one wallet at once", async () => {
  const address = privateKeyToAddress(generatePrivateKey());
  await Promise.all(Array.from({ length: 50 }, () => fundUsdc(chain, address, 2n)));
  expect(await usdcBalance(chain, address)).toBe(100n);
});

test("a source that does not compile gives the compiler's reason", async () => {
  await expect(compileSolidity("contract Broken { uint x = y; }", "Broken")).rejects.toThrow(
    "Undeclared identifier",
  );
});
