export { type HistorySource, replayHistory } from "./replay-history.ts";
export { saveHistory } from "./save-history.ts";
