import type { Plan } from "@awning/contracts";
import { Copyable } from "../ui/copyable.tsx";
import { dollars, withQuery } from "../ui/format.ts";

export function isExpired({ expiresAt }: Plan): boolean {
  return Date.parse(expiresAt) < Date.now();
}

function DomainQuote({ plan, quote }: { plan: Plan; quote: Plan["domains"][number] }) {
  const { domain, totalUsd, priceUsd, monthlyUsd, renewalUsd } = quote;
  const url = withQuery(plan.openUrl, { domain });
  return (
    <details class="domain" name="domain" open={domain === plan.recommendedDomain}>
      <summary>
        <span>{domain}</span> <strong>{dollars(totalUsd)}</strong>
      </summary>
      <p class="hint">
        Today: {dollars(priceUsd)} for the domain’s first year and {dollars(monthlyUsd)} for the first month.
        Then {dollars(monthlyUsd)} a month, and {dollars(renewalUsd)} a year to renew the domain.
      </p>
      <Copyable label="Copy prompt">
        {`Open my shop on Awning Pro: pay ${url} over x402, at most ${dollars(totalUsd)} in USDC. Then show me the ownerToken in the answer.`}
      </Copyable>
    </details>
  );
}

export function ProQuote({ plan, title, advice }: { plan: Plan; title: string; advice: string }) {
  const pro = plan.packages.find(({ id }) => id === "pro");
  if (!pro || isExpired(plan)) return null;
  return (
    <section class="card stack pro">
      <h2>{title}</h2>
      <ul class="ticks">
        {pro.includes.map((item) => (
          <li>{item}</li>
        ))}
      </ul>
      {pro.available ? (
        <>
          <p class="hint">
            Choose a domain, and give its prompt to an AI agent that has a wallet. Keep the prompt private.{" "}
            {advice}
          </p>
          <div class="ruled">
            {plan.domains
              .filter(({ available }) => available)
              .map((quote) => (
                <DomainQuote plan={plan} quote={quote} />
              ))}
          </div>
        </>
      ) : (
        <p class="notice">{pro.unavailableReason}</p>
      )}
    </section>
  );
}
