import type { Links } from "@awning/shops";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { PageEnv } from "../context.ts";

const COOKIE = "awning_owner";
const SESSION_SECONDS = 30 * 24 * 3600;

export function deskPath(slug: string): string {
  return `/desk/${slug}`;
}

/** With no Domain it never reaches a tenant's host; with a Path, one browser can keep several desks. */
function scope(links: Links, slug: string) {
  return {
    path: deskPath(slug),
    httpOnly: true,
    sameSite: "Lax",
    secure: links.site.startsWith("https:"),
  } as const;
}

/** The session is the owner token itself, which the gateway checks on every request. A new token ends it. */
export function signIn<Env extends PageEnv>(
  c: Context<Env>,
  { slug, token }: { slug: string; token: string },
) {
  setCookie(c, COOKIE, token, { ...scope(c.var.links, slug), maxAge: SESSION_SECONDS });
}

export function signOut<Env extends PageEnv>(c: Context<Env>, slug: string) {
  deleteCookie(c, COOKIE, scope(c.var.links, slug));
}

export function sessionToken(c: Context): string | undefined {
  return getCookie(c, COOKIE);
}
