import { expect, test } from "@jest/globals";
import { eventually, send, sign } from "../../support/index.ts";
import { cancel, mined, payStranger, submitDirectly } from "../../support/on-chain.ts";
import { expectNothingDelivered } from "../scene.ts";

export function payerMoves({ awning, scene }) {
  /** Pays, and makes a move on the chain after the claim and before the facilitator sees the payment. */
  async function payAndThen(move) {
    const made = await scene({ dollars: 5 });
    const payment = await sign(made.buyer, made.url);
    let moved: Promise<unknown>;
    made.onSettle(async () => {
      moved ??= move(made.buyer, payment);
      await moved;
    });
    await send(payment);
    return { ...made, payment, moved: () => moved };
  }

  test.concurrent("who cancels the authorization gets no goods", async () => {
    const { payment, expectEndsUncharged } = await payAndThen(async (buyer, { authorization }) =>
      mined(awning.stack, await cancel(awning.stack, buyer, authorization.nonce)),
    );
    await expectEndsUncharged(payment, "authorization_spent_otherwise");
  });

  test.concurrent("who empties the wallet gets no goods", async () => {
    const { payment, expectEndsUncharged } = await payAndThen((buyer) => payStranger(awning.stack, buyer, 5));
    await expectEndsUncharged(payment, "invalid_exact_evm_insufficient_balance");
  });

  test.concurrent("who spends the nonce on another payee gets no goods", async () => {
    const { payment, expectEndsUncharged } = await payAndThen((buyer, { authorization: { nonce } }) =>
      payStranger(awning.stack, buyer, 5, { nonce }),
    );
    await expectEndsUncharged(payment, "authorization_spent_otherwise");
  });

  test.concurrent("who spends the nonce on a smaller sum to the owner gets no goods", async () => {
    const { payment, standing, paidToOwner } = await payAndThen(
      async (buyer, { authorization, accepted }) => {
        const smaller = { quote: { accepts: [accepted] }, authorization: { ...authorization, value: "1" } };
        await submitDirectly(awning.stack, await sign(buyer, "", smaller));
      },
    );
    await eventually(async () =>
      expect((await standing(payment)).reason).toBe("authorization_spent_otherwise"),
    );
    expectNothingDelivered(await send(payment));
    expect(await paidToOwner()).toMatchObject([{ value: 1n }]);
  });

  test.concurrent("who submits the authorization directly gets the goods, with that transaction", async () => {
    const { payment, moved, expectEndsSold } = await payAndThen((_, signed) =>
      submitDirectly(awning.stack, signed),
    );
    expect(await expectEndsSold(payment)).toBe(await moved());
  });
}
