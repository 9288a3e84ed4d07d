import { z } from "zod";

export const Finding = z
  .object({
    name: z.string(),
    status: z.enum(["ok", "warn", "fail"]),
    detail: z.string().describe("What was seen. It never holds a secret"),
    fix: z.string().optional().describe("What to do, unless it is ok"),
  })
  .meta({ id: "Finding" });
export type Finding = z.infer<typeof Finding>;

export const Diagnosis = z.object({
  ok: z.boolean().describe("Nothing failed. A warning does not count"),
  findings: z.array(Finding),
});
export type Diagnosis = z.infer<typeof Diagnosis>;

export function diagnosisOf(findings: Finding[]): Diagnosis {
  return { ok: findings.every(({ status }) => status !== "fail"), findings };
}
