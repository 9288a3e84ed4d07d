import { type Needs, ownProductTool, type Source, type Tool } from "@awning/catalog";
import { WrittenReport } from "@awning/contracts";
import { Verbatim } from "@awning/payments";
import {
  createReportProduct,
  type JobStore,
  jobUrlOf,
  REPORT_MS,
  type ReportKind,
  reportUrlOf,
  usesModel,
} from "@awning/reports";

const jobStore: Source<JobStore, JobStore["settings"]> = {
  name: "Report jobs",
  connect: ({ db, settings }) => ({ db, settings }),
};

/** Only workers hold a model's key, so they say whether there is one. */
function workersAdapter(name: string): Source<undefined, { AWNING_MONEY: string }> {
  return {
    name,
    async missing({ db, settings }) {
      const known = await db.adapter.findUnique({ where: { name } });
      // No worker has spoken yet. Without real money it will have the sandbox's model, so a new stack sells at once.
      return known?.missing ?? (settings.AWNING_MONEY === "real" ? ["a worker"] : []);
    },
    connect: () => undefined,
  };
}
const [languageModel, imageModel] = [workersAdapter("languageModel"), workersAdapter("imageModel")];

/** RFC 7240: one of a list of preferences. */
const prefersAsync = (prefer = "") =>
  prefer.split(",").some((each) => each.split(";")[0]?.trim().toLowerCase() === "respond-async");

async function jobLink({ db, settings }: JobStore, id: string): Promise<Verbatim> {
  const { token } = await db.reportJob.findUniqueOrThrow({ where: { id }, select: { token: true } });
  const jobUrl = jobUrlOf(settings, token);
  const body = { status: "pending", charged: null, jobUrl, url: reportUrlOf(settings, token) };
  const headers = { location: jobUrl, "preference-applied": "respond-async", "retry-after": "2" };
  return new Verbatim(JSON.stringify(body), { status: 202, headers });
}

export function reportTool(kind: ReportKind): Tool {
  const { slug, name, price, input, example, topics, route = `/v1/${slug}` } = kind;
  const isWritten = usesModel(kind);
  // Optional topics count too: the listing promises them.
  const sources: Needs = Object.assign({}, ...topics.map(({ needs }) => needs));
  return ownProductTool({
    slug,
    name,
    route,
    price,
    input,
    category: "reports",
    timeoutMs: REPORT_MS,
    description: `${kind.description} ${isWritten ? "A model writes the cited text" : "It uses no model"}. It takes up to three minutes, and comes as JSON, a web page and a PDF.`,
    tags: ["report", "pdf", "sources"],
    ...(isWritten && { usesModel: true }),
    output: WrittenReport,
    example: { input: example.input, output: { slug, name, subject: example.subject, usesModel: isWritten } },
    needs: {
      ...sources,
      ...(isWritten && { languageModel }),
      ...(kind.pictures && { imageModel }),
      jobStore,
    },
    product: createReportProduct,
    sale: ({ clients, header }) =>
      prefersAsync(header("prefer")) ? { answerEarly: (id) => jobLink(clients.jobStore, id) } : {},
  });
}
