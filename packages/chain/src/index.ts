export * from "./rails.ts";
