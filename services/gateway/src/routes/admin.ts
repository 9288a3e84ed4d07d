import { Audit, AuditQuery, OpenWork, StatusChange, StatusChanged } from "@awning/contracts";
import { newId } from "@awning/runtime";
import { changeStatus } from "@awning/shops";
import type { audit } from "@awning/workflows";
import { QUEUES, QUICK_TAKEOVER } from "@awning/workflows/names";
import type { Api } from "../api.ts";
import { listOpenWork } from "../open-work.ts";
import type { Parts } from "../parts.ts";
import { BusinessParams } from "./params.ts";

const AUDIT_MS = 10 * 60_000;

export function adminRoutes({ route }: Api, { db, shelf, temporal }: Parts): void {
  const common = { tag: "Operators", auth: "adminKey", method: "get" } as const;

  route(
    {
      ...common,
      method: "post",
      path: "/v1/admin/businesses/{slug}/status",
      summary: "Suspend or restore a business",
      params: BusinessParams,
      body: StatusChange,
      answer: StatusChanged,
    },
    async ({ params: { slug }, body }) => {
      const changed = await changeStatus(db, slug, body);
      shelf.forget(slug);
      return changed;
    },
  );

  route(
    {
      ...common,
      path: "/v1/admin/audit",
      summary: "Compare the ledger with the chain and the providers",
      query: AuditQuery,
      answer: Audit,
    },
    ({ query }) =>
      temporal.withDeadline(Date.now() + AUDIT_MS, () =>
        temporal.workflow.execute<typeof audit>("audit", {
          ...QUICK_TAKEOVER,
          taskQueue: QUEUES.shops,
          workflowId: newId("audit"),
          workflowExecutionTimeout: AUDIT_MS,
          staticSummary: "Compare the ledger with the chain and the providers",
          args: [query],
        }),
      ),
  );

  route(
    {
      ...common,
      path: "/v1/admin/open",
      summary: "Payments that are undecided, or being undone or refunded",
      answer: OpenWork,
    },
    () => listOpenWork(db),
  );
}
