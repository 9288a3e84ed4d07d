const relative = new Intl.RelativeTimeFormat("en");
const calendar = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeZone: "UTC" });

function inWords(moment: Date): string {
  const minutes = Math.trunc((moment.getTime() - Date.now()) / 60_000);
  if (minutes === 0) return "just now";
  if (Math.abs(minutes) < 120) return relative.format(minutes, "minute");
  if (Math.abs(minutes) < 48 * 60) return relative.format(Math.trunc(minutes / 60), "hour");
  return calendar.format(moment);
}

/** A moment, told relative to now while it is near: the server does not know the reader's time zone. */
export function When({ at }: { at: string }) {
  const moment = new Date(at);
  return (
    <time datetime={at} title={moment.toUTCString()}>
      {inWords(moment)}
    </time>
  );
}
