import type { Category } from "@awning/contracts";
import { transliterate } from "transliteration";
import type { Draft } from "./draft.ts";
import { listOf } from "./text.ts";

type Identity = Pick<Draft, "name" | "city" | "category">;

const SLUG_LENGTH = 40;
const DOMAIN_LABEL_LENGTH = 30;

const RESERVED = new Set(
  listOf(`about, abuse, account, accounts, admin, api, app, assets, auth, autoconfig, autodiscover, awning,
    billing, blog, cdn, checkout, dashboard, desk, dev, directory, docs, email, facilitator, ftp, gateway, help,
    imap, img, legal, live, localhost, login, mail, mcp, mx, ns1, ns2, operator, pay, paybox, pop, postmaster,
    preview, privacy, root, sandbox, security, signin, smtp, staging, static, status, support, terms, test,
    wallet, webmail, wpad, www, x402`),
);

/** A word that sets a taken name apart, for each category. */
const SUFFIXES: Record<Category, string> = {
  food: "kitchen",
  beauty: "studio",
  fitness: "club",
  wellness: "studio",
  home: "services",
  repair: "workshop",
  auto: "auto",
  pets: "pets",
  education: "lessons",
  creative: "studio",
  events: "events",
  travel: "travel",
  retail: "shop",
  tech: "hq",
  professional: "office",
  community: "local",
  other: "shop",
};

/** An ASCII DNS label from text in any script, cut between words where it can be. */
export function slugify(
  text: string,
  { fallback, maxLength = SLUG_LENGTH }: { fallback: string; maxLength?: number },
): string {
  const spoken = text.normalize("NFKC").replace(/['’]/g, "").replaceAll("&", " and ");
  const words =
    transliterate(spoken)
      .toLowerCase()
      .replace(/['`@]/g, "")
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join("-");
  if (slug.length <= maxLength) return slug || fallback;
  const wordEnd = slug.lastIndexOf("-", maxLength);
  return slug.slice(0, wordEnd > 0 ? wordEnd : maxLength).replace(/-(?:and|of|the|for)$/, "");
}

/** The name alone, then with its city, then with a word for its category, leaving out what it already says. */
function variants({ name, city, category }: Identity, maxLength: number): string[] {
  const label = (room: number) => slugify(name, { fallback: `my-${SUFFIXES[category]}`, maxLength: room });
  const plain = label(maxLength);
  const place = slugify(city?.split(",")[0] ?? "", { fallback: "", maxLength: 16 });
  const endings = [place, SUFFIXES[category], "online"].filter(
    (word) => word && !`-${plain}-`.includes(`-${word}-`),
  );
  return [plain, ...endings.map((word) => `${label(maxLength - word.length - 1)}-${word}`)];
}

/** Subdomains for a shop, best first. */
export function slugCandidates(identity: Identity): string[] {
  return [...new Set(variants(identity, SLUG_LENGTH))].filter(
    (slug) => slug.length >= 3 && !RESERVED.has(slug),
  );
}

/** Four domains, best first: each one costs a name check, and the registrar allows few. */
export function domainCandidates(identity: Identity): string[] {
  const labels = variants(identity, DOMAIN_LABEL_LENGTH).map((slug) => slug.replaceAll("-", ""));
  // Registries hold back the shortest names.
  const [best = `${labels[0]}shop`, second = `get${best}`] = new Set(
    labels.filter((label) => label.length >= 4),
  );
  return [`${best}.com`, `${second}.com`, `${best}.co`, `${best}.shop`];
}
