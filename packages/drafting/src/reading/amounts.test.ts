import { decimalUsd } from "@awning/contracts";
import { expect, test } from "@jest/globals";
import { readAmounts } from "./amounts.ts";

const read = (text) =>
  readAmounts(text)
    .amounts.map(({ price, isDollars }) => `${isDollars ? "$" : "¤"}${decimalUsd(price)}`)
    .join(" ");

test.each([
  ["a site for $1,200, paid up front", "$1200.00"],
  ["$1,200.50.", "$1200.50"],
  ["$19.99 and $.99", "$19.99 $0.99"],
  ["5 bucks", "$5.00"],
  ["a buck each", "$1.00"],
  ["75 cents", "$0.75"],
  ["twenty dollars", "$20.00"],
  ["two hundred and forty-five dollars", "$245.00"],
  ["a thousand bucks", "$1000.00"],
  ["40/hr", "$40.00"],
  ["25 per session", "$25.00"],
  ["I charge 60", "$60.00"],
  ["USD 15 or 20 USDC or US$25 or 30$", "$15.00 $20.00 $25.00 $30.00"],
  ["$2.5k", "$2500.00"],
  ["$50-$80", "$50.00"],
  ["50 to 80 dollars", "$50.00"],
  ["between $50 and $80", "$50.00"],
  ["2 for $5", "$5.00"],
  ["size 10 $40", "$40.00"],
  ["tees $25 100% cotton", "$25.00"],
  ["cuts 25, shaves 15", "$25.00 $15.00"],
  ["€4,50", "¤4.50"],
  ["4€50", "¤4.50"],
  ["£20", "¤20.00"],
  ["1.200 €", "¤1200.00"],
  ["1.200,50 €", "¤1200.50"],
  ["1 500 руб", "¤1500.00"],
  ["1 250 €", "¤1250.00"],
  ["コーヒー500円です", "¤500.00"],
  ["R$ 30", "¤30.00"],
  ["$30 CAD", "¤30.00"],
  ["Rs. 500", "¤500.00"],
])("%s is %s", (text, prices) => expect(read(text)).toBe(prices));

test.each([
  "open 24/7 since 1998",
  "at 1200 Main Street",
  "3D printing",
  "2 for 1 on Tuesdays",
  "ages 5 to 12, open 9 to 5",
  "dogs under 30 pounds",
  "2 pounds of coffee",
  "$5 off for students",
  "free delivery over $50",
  "my budget is $500",
  "Five Dollar Cuts",
  "a diner on Route 66, 3 days a week",
])("%s holds no price", (text) => expect(read(text)).toBe(""));
