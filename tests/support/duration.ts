/** A duration as a workflow's history holds it, in milliseconds. */
export const msOf = ({ seconds, nanos }) => Number(seconds) * 1000 + nanos / 1e6;
