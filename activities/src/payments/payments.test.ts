import { expect, jest, test } from "@jest/globals";
import { paymentActivities } from "./payments.ts";

test("a group that cannot reach one network leaves only that network's payments open", async () => {
  const statuses = { near: "settling", away: "settling" };
  const having = (status: string, ids: string[]) => ids.filter((id) => statuses[id] === status);
  const settlement = {
    submit: async (ids) => ids.map((id) => ({ id })),
    async confirm() {
      statuses.near = "paid";
      throw new Error("The node is away.");
    },
    commit: jest.fn(async (ids) => having("paid", ids)),
    unfinished: async (ids) => ({ undecided: having("settling", ids), refundsDue: [] }),
  };
  const log = { warn: jest.fn() };
  const { settleGroup } = paymentActivities({ settlement, log });

  expect(await settleGroup(["near", "away"])).toEqual({ undecided: ["away"], refundsDue: [] });
  expect(await settlement.commit.mock.results[0].value).toEqual(["near"]);
  expect(log.warn).toHaveBeenCalledTimes(1);
});
