import { CARDS, stripeOf } from "../cards/stripe.ts";
import { type Awning, eventually } from "../support/index.ts";
import { newMonitor, runningMonitor, runTendMonitors } from "./support.ts";

export function describeTroubles(awning: Awning) {
  test("bad input is refused before any checkout", async () => {
    const sessions = async () => (await stripeOf(awning).state()).sessions.length;
    const before = await sessions();
    const good = { report: "recall-report", input: { query: "Quillfeather" }, email: "reader@mail.example" };
    for (const [change, refusal] of [
      [{ report: "dossier" }, { field: "report" }],
      [{ input: {} }, { field: "query" }],
      [{ email: "reader" }, { field: "email" }],
      [{ input: { query: "Nosuchfirm" } }, { error: "too_little_evidence" }],
      [{ report: "filing-report", input: { ticker: "NOSUCH" } }, { error: "not_found" }],
    ])
      expect((await awning.api("POST", "/v1/monitors", { ...good, ...change })).body).toMatchObject(refusal);
    expect(await sessions()).toBe(before);
    expect((await awning.api("POST", "/v1/monitors/m_unknown/cancel")).status).toBe(404);
  });

  test("a checkout that is never paid ends with no mail and no report", async () => {
    const monitor = await newMonitor(awning);
    await monitor.post("cancel");
    await monitor.workflow.result();
    expect((await monitor.atStripe()).session.status).toBe("expired");
    expect(await monitor.read()).toMatchObject({
      status: "ended",
      payUrl: null,
      paidUntil: null,
      reports: [],
    });
    expect(await monitor.mail()).toEqual([]);
  });

  test("what Stripe said before a cancellation does not undo it by arriving later", async () => {
    const monitor = await runningMonitor(awning);
    await awning.fault("stripe.read", "delay", { ms: 3000 });
    await eventually(async () => {
      const [activity] = (await monitor.workflow.describe()).raw.pendingActivities;
      expect(activity.activityType.name).toBe("syncMonitor");
      expect(Number(activity.lastStartedTime.seconds) * 1000).toBeLessThan(Date.now() - 1500);
    });
    await awning.clearFaults();
    const shown = new Set([(await monitor.post("cancel")).body.cancelled]);

    // The next reading would mend it at once, so that one is slow too.
    await awning.fault("stripe.read", "delay", { ms: 500 });
    const { lastProbe } = await monitor.read();
    await monitor.once((now) => {
      shown.add(now.cancelled);
      return now.lastProbe.at !== lastProbe.at;
    });
    expect([...shown]).toEqual([true]);
  });

  test("a month in which no report can be made is refunded once, though Stripe's reply is lost", async () => {
    const stripe = stripeOf(awning);
    const monitor = await newMonitor(awning);
    await monitor.firm.dropFirstRecall();
    await awning.fault("stripe.refund", "lost_reply", { times: 2 });
    await monitor.pay(CARDS.slowRefunds);
    await monitor.once(({ refunds }) => refunds[0]?.status === "pending");
    await stripe.control("/_keys/expire");
    await stripe.control(`/_refunds/${(await monitor.atStripe()).refunds[0].id}`, { status: "succeeded" });
    await monitor.workflow.result();

    expect(await monitor.read()).toMatchObject({
      status: "ended",
      paidUntil: null,
      reports: [{ status: "failed", url: null }, { status: "failed" }],
      refunds: [{ amountUsd: 5, status: "sent" }],
    });
    expect(await monitor.atStripe()).toMatchObject({
      subscription: { status: "canceled" },
      refunds: [{ amount: 500 }],
    });
    expect((await monitor.headings()).filter((heading) => heading.includes("refunded"))).toHaveLength(1);

    // A month that is left to the operator is in the audit for as long as Stripe shows less than all of it returned.
    const [{ id: invoice }] = (await monitor.atStripe()).invoices;
    const record = (refund: string, amount: number) =>
      awning.sql("UPDATE monitor_months SET refund = $2, amount = $3 WHERE invoice_id = $1", [
        invoice,
        refund,
        amount,
      ]);
    const audited = async () => JSON.stringify((await awning.admin("GET", "/v1/admin/audit")).body.problems);
    await record("owed", 6_000_000);
    expect(await audited()).toContain(invoice);
    await record("owed", 5_000_000);
    expect(await audited()).not.toContain(invoice);
    await record("sent", 5_000_000);

    // The bank sends it back after all.
    await stripe.control(`/_refunds/${(await monitor.atStripe()).refunds[0].id}`, { status: "failed" });
    await monitor.once(({ refunds }) => refunds[0].status === "pending");
    await runTendMonitors(awning);
    await eventually(async () =>
      expect((await monitor.atStripe()).refunds).toMatchObject([{ status: "failed" }, { amount: 500 }]),
    );
  });

  test("one that is terminated is started again, refunds the month that it missed, and mails once mail works", async () => {
    // A webhook would start it again too.
    await stripeOf(awning).control("/_webhooks", { mode: "drop" });
    const monitor = await runningMonitor(awning);
    await eventually(async () => expect(await monitor.mail()).toHaveLength(2));
    await monitor.days(1);
    await monitor.workflow.terminate();
    await monitor.nextMonth();
    await monitor.nextMonth();
    await awning.fault("smtp.send", "error", { times: 1 });
    // It is found only once it is overdue, and the terminated run may still be noting when that is.
    await eventually(async () => {
      await runTendMonitors(awning);
      expect((await monitor.workflow.describe()).status.name).not.toBe("TERMINATED");
    });

    expect(await monitor.withReports(2)).toMatchObject({ status: "active", refunds: [{ status: "sent" }] });
    const { refunds, intents } = await monitor.atStripe();
    expect(refunds.map(({ payment_intent }) => payment_intent)).toEqual([intents[1]]);
    await eventually(async () =>
      expect((await monitor.headings()).slice(2).sort()).toEqual(["A month is refunded", "New report"]),
    );
  });
}
