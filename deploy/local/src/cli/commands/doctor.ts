import { join } from "node:path";
import { Diagnosis, diagnosisOf, type Finding, Health } from "@awning/contracts";
import { z } from "zod";
import { callApi } from "../api.ts";
import { Failure } from "../failure.ts";
import { dataDir } from "../input.ts";
import { columns, type Output, type Report } from "../output.ts";
import { storedPayments } from "../paying/stored-payments.ts";
import { findTarget, type Target } from "../target.ts";

const PlanNotFound = z.object({ error: z.literal("plan_not_found") });

const HEALTH_FIXES: Record<string, string> = {
  database: "Start PostgreSQL, or correct AWNING_DATABASE_URL.",
  temporal: "Start Temporal, or correct AWNING_TEMPORAL_ADDRESS.",
  worker: "Start a worker. One that stops at once names the wrong setting in its log.",
  facilitator: "Start the facilitator, or correct AWNING_FACILITATOR_URL.",
  chain: "Point the gateway's AWNING_RPC_URL at a node of the network in AWNING_NETWORK.",
};

const FIXES: Record<string, string> = {
  not_running: `If it will not start, the logs in ${join(dataDir, "logs")} say why.`,
  bad_setting: "Correct it in the environment or in .env.",
};

/** What would end another command is a finding here. */
function asFinding(name: string) {
  return (error: unknown): Finding[] => {
    if (!(error instanceof Failure)) throw error;
    const fix =
      FIXES[error.body.error] ?? "Check that the gateway is running at this address, and read its log.";
    return [{ name, status: "fail", detail: error.message, fix }];
  };
}

async function checkHealth(target: Target): Promise<Finding[]> {
  const { version, checks } = await callApi(target, "/v1/health", { answer: Health });
  return [
    { name: "gateway", status: "ok", detail: `version ${version} at ${target.api}` },
    ...Object.entries(checks).map(
      ([name, passed]): Finding =>
        passed
          ? { name, status: "ok", detail: "the gateway finds it" }
          : { name, status: "fail", detail: "the gateway does not find it", fix: HEALTH_FIXES[name] },
    ),
  ];
}

async function checkPluginKey(target: Target): Promise<Finding[]> {
  const name = "pluginKey";
  if (!target.pluginKey)
    return [{ name, status: "warn", detail: "not set", fix: "Set AWNING_PLUGIN_KEY to use `awning open`." }];
  // The key is checked before the plan is looked for.
  await callApi(target, "/v1/plans/none", { key: name, answer: PlanNotFound });
  return [{ name, status: "ok", detail: "the gateway accepts it" }];
}

function checkStoredPayments(target: Target): Finding[] {
  return storedPayments(target)
    .all()
    .map(({ description }) => ({
      name: "payment",
      status: "warn",
      detail: `undecided: ${description}`,
      fix: "Run `awning resume`.",
    }));
}

async function checkDeployment(): Promise<Finding[]> {
  const target = findTarget();
  const health = await checkHealth(target);
  const rest = await Promise.all([
    checkPluginKey(target).catch(asFinding("pluginKey")),
    callApi(target, "/v1/admin/doctor", { key: "adminKey", answer: Diagnosis }).then(
      ({ findings }) => findings,
      asFinding("adminKey"),
    ),
  ]);
  return [...health, ...rest.flat(), ...checkStoredPayments(target)];
}

export async function doctor(out: Output): Promise<Report> {
  out.progress("Checking, without spending…");
  const findings = await checkDeployment().catch(asFinding("gateway"));
  if (!findings.some(({ name }) => name === "registrar"))
    findings.push(...(await (await import("../check-own-settings.ts")).checkOwnSettings()));

  const diagnosis = diagnosisOf(findings);
  const rows = findings.flatMap(({ status, name, detail, fix }) => [
    [status === "ok" ? status : status.toUpperCase(), name, detail],
    fix && ["", "", `→ ${fix}`],
  ]);
  return { json: diagnosis, lines: columns(rows), exit: diagnosis.ok ? undefined : "problems" };
}
