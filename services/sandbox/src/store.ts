import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { emptyState, type State } from "./state.ts";

export interface Store {
  state: State;
  /** Applies a change and writes it, so that no answer tells of something a kill would undo. */
  change<Result>(apply: (state: State) => Result): Result;
  save(): void;
}

export function openStore(file: string): Store {
  mkdirSync(dirname(file), { recursive: true });
  const state: State = { ...emptyState(), ...(existsSync(file) && JSON.parse(readFileSync(file, "utf8"))) };

  // Synchronous, so that no other request can read a change before it is written.
  function save() {
    writeFileSync(`${file}.new`, JSON.stringify(state));
    renameSync(`${file}.new`, file);
  }

  return {
    state,
    save,
    change(apply) {
      const result = apply(state);
      save();
      return result;
    },
  };
}
