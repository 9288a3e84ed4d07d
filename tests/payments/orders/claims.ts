import { expect, test } from "@jest/globals";
import { defaultPayloadConverter } from "@temporalio/common";
import { eventually, send, sign } from "../../support/index.ts";
import { distinct } from "../scene.ts";

export function claims({ awning, second, scene }) {
  const signMany = (count, buyer, url) => Promise.all(Array.from({ length: count }, () => sign(buyer, url)));

  /** The payment ids that each shared workflow was started with. */
  async function settleGroups(): Promise<string[][]> {
    const groups = [];
    for await (const { workflowId } of awning.temporal.workflow.list({ query: "WorkflowType = 'settle'" })) {
      const { events } = await awning.temporal.workflow.getHandle(workflowId).fetchHistory();
      const [input] = events[0].workflowExecutionStartedEventAttributes.input.payloads;
      groups.push(defaultPayloadConverter.fromPayload(input).paymentIds);
    }
    return groups;
  }

  test("stock is never oversold, across two gateways", async () => {
    const { url, buyer, paidToOwner, stock, orders } = await scene({ stock: 7, dollars: 500 });
    const payments = await signMany(14, buyer, `${url}?qty=2`);
    const replies = await Promise.all(
      payments.map((payment, index) => send(payment, index % 2 ? { url: second.at(payment.url) } : {})),
    );
    const refused = replies.filter(({ status }) => status !== 200);
    expect(refused).toMatchObject(
      Array(11).fill({ status: 409, body: { error: "sold_out", charged: false } }),
    );
    expect([(await paidToOwner()).length, (await orders()).length, await stock()]).toEqual([3, 3, 1]);
  });

  test("a wallet that signs for more than it holds gets only what it paid for", async () => {
    const { url, buyer, paidToOwner, stock } = await scene({ stock: 10, dollars: 10 });
    const payments = await Promise.all(
      Array.from({ length: 6 }, () => sign(buyer, url, { validForSeconds: 20 })),
    );
    const replies = await Promise.all(payments.map((payment) => send(payment)));
    const refused = replies.filter(({ status }) => status !== 200);
    expect(refused).toMatchObject(Array(4).fill({ status: 402, body: { charged: false } }));
    expect([(await paidToOwner()).length, await stock()]).toEqual([2, 8]);
  });

  test("a price that changes after the quote gets a fresh 402 at the new price", async () => {
    const { url, buyer, changeOffer, expectUncharged } = await scene();
    const payment = await sign(buyer, url);
    await changeOffer({ priceUsd: 6 });
    const reply = await send(payment);
    await expectUncharged(reply, 402, "amount_mismatch");
    expect(reply.body.accepts[0].maxAmountRequired).toBe("6000000");
  });

  test("a price that changes between verification and the claim sells nothing", async () => {
    const { url, buyer, changeOffer, expectUncharged, standing } = await scene();
    const payment = await sign(buyer, second.at(url));
    second.facilitator.rule = async () => void (await changeOffer({ priceUsd: 6 }));
    await expectUncharged(await send(payment), 409, "offer_changed");
    expect(await standing(payment)).toMatchObject({ error: "payment_not_found" });
  });

  test("over capacity a payment gets 503 before any claim, and can be sent again", async () => {
    const { url, buyer, standing, paidToOwner } = await scene();
    const [extra, ...payments] = await signMany(second.capacity + 1, buyer, second.at(url));
    const gate = Promise.withResolvers();
    let held = 0;
    second.facilitator.rule = () => {
      held++;
      return gate.promise;
    };
    const replies = Promise.all(payments.map((payment) => send(payment)));
    await eventually(() => expect(held).toBe(second.capacity));

    const refused = await send(extra).finally(gate.resolve);
    expect(refused).toMatchObject({ status: 503, body: { error: "unavailable" } });
    expect(refused.headers.get("retry-after")).toBe("1");
    expect(await standing(extra)).toMatchObject({ error: "payment_not_found" });
    expect(distinct((await replies).map(({ status }) => status))).toEqual([200]);
    expect((await send(extra)).status).toBe(200);
    expect(await paidToOwner()).toHaveLength(second.capacity + 1);
  });

  test("a hundred payments at once share workflows and transactions", async () => {
    const { url, buyer, paidToOwner } = await scene({ dollars: 500 });
    const replies = await Promise.all((await signMany(100, buyer, url)).map((payment) => send(payment)));
    const transactions = (await paidToOwner()).map(({ tx }) => tx);
    expect(replies.map(({ body }) => body.receipt?.tx).sort()).toEqual(transactions.sort());
    expect(distinct(transactions).length).toBeLessThan(50);

    const rows = await awning.sql("SELECT id FROM payments WHERE payer = lower($1)", [buyer.address]);
    const ids = new Set(rows.map(({ id }) => id));
    await eventually(async () => {
      const groups = (await settleGroups()).filter((group) => group.some((id) => ids.has(id)));
      expect(distinct(groups.flat().filter((id) => ids.has(id)))).toHaveLength(100);
      expect(groups.length).toBeLessThan(50);
    });
  });
}
