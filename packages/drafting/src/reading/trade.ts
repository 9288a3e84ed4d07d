import { TRADES } from "../trades/index.ts";
import { fold, listOf, stemsOf } from "../text.ts";

type KnownTrade = (typeof TRADES)[number];

const LONGEST_KEYWORD = 4;
const byPhrase = new Map<string, KnownTrade>();
/** Keywords of scripts that are written without spaces, or that inflect at both ends. */
const byFragment = new Map<string, KnownTrade>();

for (const trade of TRADES) {
  const subjects = listOf(trade.subjects ?? "");
  for (const keyword of listOf(`${trade.words}, ${trade.abroad}`))
    for (const phrase of new Set(subjects.map((subject) => keyword.replace("{subject}", subject))))
      if (/[a-z]/i.test(phrase)) byPhrase.set(stemsOf(phrase).join(" "), trade);
      else byFragment.set(fold(phrase), trade);
}

/** The keywords in a text, in order. The longest wins, so a "bike tour" says nothing of bike repair. */
function keywordsIn(text: string): Array<{ trade: KnownTrade; words: number }> {
  const stems = stemsOf(text);
  const found = [];
  for (let at = 0; at < stems.length; at++) {
    for (let words = Math.min(LONGEST_KEYWORD, stems.length - at); words > 0; words--) {
      const trade = byPhrase.get(stems.slice(at, at + words).join(" "));
      if (!trade) continue;
      found.push({ trade, words });
      at += words - 1;
      break;
    }
  }
  const folded = fold(text);
  const fragments = [...byFragment].filter(([fragment]) => folded.includes(fragment));
  fragments.sort(([a], [b]) => folded.indexOf(a) - folded.indexOf(b) || b.length - a.length);
  return [...found, ...fragments.map(([, trade]) => ({ trade, words: 1 }))];
}

/** How many of a text's words name a trade. */
export function countTradeWords(text: string): number {
  return keywordsIn(text).reduce((sum, { words }) => sum + words, 0);
}

/** The trade that the sentence speaks of most, and first. */
export function readTrade({ name, rest }: { name: string; rest: string }): KnownTrade | undefined {
  const scores = new Map<KnownTrade, number>();
  for (const keywords of [keywordsIn(rest), keywordsIn(name).reverse()])
    for (const [index, { trade, words }] of keywords.entries())
      scores.set(trade, (scores.get(trade) ?? 0) + words + (index === 0 ? 1 : 0));
  const [trade] = [...scores].sort(([, a], [, b]) => b - a)[0] ?? [];
  return trade;
}

/** The first of a trade's subjects that the text names, or else the general one. */
export function readSubject(subjects: string, text: string): string {
  const said = ` ${stemsOf(text).join(" ")} `;
  const place = (subject: string) => said.indexOf(` ${stemsOf(subject).join(" ")} `);
  const [general = "", ...particular] = listOf(subjects);
  return particular.filter((subject) => place(subject) >= 0).sort((a, b) => place(a) - place(b))[0] ?? general;
}
