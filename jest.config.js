export default {
  testEnvironment: "node",
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts", ".tsx"],
  testTimeout: 60_000,
  modulePathIgnorePatterns: ["<rootDir>/.tools", "<rootDir>/.nx", "<rootDir>/.data"],
  transform: {
    "\\.tsx?$": [
      "@swc/jest",
      { jsc: { target: "es2024", transform: { react: { runtime: "automatic", importSource: "hono/jsx" } } } },
    ],
  },
};
