/** A history in Temporal's JSON as text, with the data of each payload decoded. */
export function decodedText(historyJson: string): string {
  const decode = (key: string, value: unknown) =>
    key === "data" && typeof value === "string" ? Buffer.from(value, "base64").toString() : value;
  return JSON.stringify(JSON.parse(historyJson, decode));
}
