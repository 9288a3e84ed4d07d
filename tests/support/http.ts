export interface Reply {
  status: number;
  headers: Headers;
  // biome-ignore lint/suspicious/noExplicitAny: tests reach into answers freely
  body: any;
}

export async function toReply(response: Response): Promise<Reply> {
  const isJson = response.headers.get("content-type")?.includes("json");
  const text = await response.text();
  return {
    status: response.status,
    headers: response.headers,
    body: isJson && text ? JSON.parse(text) : text,
  };
}

/** One request. A body that is not a string goes as JSON. */
export async function call(
  method: string,
  url: string,
  { body, headers }: { body?: unknown; headers?: object } = {},
) {
  const text = typeof body === "string" || body === undefined ? body : JSON.stringify(body);
  return toReply(
    await fetch(url, { method, body: text, headers: { "content-type": "application/json", ...headers } }),
  );
}
