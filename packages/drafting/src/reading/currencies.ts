import { anyOf, pattern } from "../text.ts";

/** Round figures for the currencies whose unit is far from a dollar. The owner is asked to check the result. */
const UNITS_PER_DOLLAR = (
  [
    [3.5, "aed, dirhams?, درهم.*, ريال.*, pln, zł, ₪"],
    [5, String.raw`brl, r\$, reais, rm`],
    [7, String.raw`cny, rmb, yuan, 元, 块, dkk, hk\$`],
    [10, "sek, nok, kr, kronor"],
    [18, String.raw`mxn, mx\$, pesos?, zar, rand`],
    [33, String.raw`baht, ฿, nt\$`],
    [40, "lira, ₺, грн, ₴"],
    [50, "جنيه.*, ₱"],
    [85, String.raw`inr, rs\.?, rupees?, ₹, ₨, रुप.*, руб.*, ₽`],
    [130, "kes, ksh, shillings?"],
    [150, "jpy, yen, 円, ¥"],
    [500, "тенге, ₸"],
    [1400, "krw, won, 원, ₩"],
    [1500, "ngn, naira, ₦"],
    [16_000, "rp"],
    [25_000, "₫"],
  ] as const
).map(([rate, spellings]) => ({ rate, spellings: pattern`^${anyOf(spellings)}$` }));

/** Chinese shares the yen's sign, and has no kana. */
const isChinese = (text: string) => /\p{sc=Han}/u.test(text) && !/[\p{sc=Hira}\p{sc=Kana}]/u.test(text);

/** A plausible dollar price for an amount in a text. Euros, pounds and the like keep their number. */
export function roughDollars(value: number, currency: string, text: string): number {
  const meant = currency === "¥" && isChinese(text) ? "yuan" : currency;
  const rate = UNITS_PER_DOLLAR.find(({ spellings }) => spellings.test(meant))?.rate;
  return rate ? Math.max(Math.round(Number((value / rate).toPrecision(2))), 1) : value;
}
