export default {
  testEnvironment: "node",
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts", ".tsx"],
  testTimeout: 60_000,
  // An end-to-end file runs a whole stack of its own.
  maxWorkers: 2,
  modulePathIgnorePatterns: ["<rootDir>/.tools", "<rootDir>/.nx", "<rootDir>/.data"],
  transform: {
    "\\.tsx?$": [
      "@swc/jest",
      { jsc: { target: "es2024", transform: { react: { runtime: "automatic", importSource: "hono/jsx" } } } },
    ],
  },
};
