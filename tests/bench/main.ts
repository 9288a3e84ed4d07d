// npm run bench -- [orders] [facilitator] [quotes] [lone] [blocks] [routes] [--rounds N] [--shops N]
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { COMPARISONS, compare } from "./compare.ts";
import { timeRoutes } from "./routes.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" }, shops: { type: "string", default: "1" } },
});
const ALONE = { routes: timeRoutes };
const known = [...Object.keys(COMPARISONS), ...Object.keys(ALONE)];
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) throw new Error(`${unknown} is not one of ${known.join(", ")}`);

console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
const compared = [];
const timed = [];
for (const name of positionals.length > 0 ? positionals : known) {
  console.error(name);
  if (name in ALONE) timed.push(...(await ALONE[name]()));
  else
    compared.push(...(await compare(name, { rounds: Number(values.rounds), shops: Number(values.shops) })));
}
for (const rows of [compared, timed]) if (rows.length > 0) console.table(rows);
