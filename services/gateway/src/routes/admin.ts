import { StatusChange, StatusChanged } from "@awning/contracts";
import { changeStatus } from "@awning/shops";
import type { Api } from "../api.ts";
import type { Parts } from "../parts.ts";
import { BusinessParams } from "./params.ts";

export function adminRoutes({ route }: Api, { db, shelf }: Parts): void {
  route(
    {
      tag: "Operators",
      auth: "adminKey",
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
}
