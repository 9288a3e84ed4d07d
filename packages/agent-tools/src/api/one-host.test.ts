import { expect, test } from "@jest/globals";
import { onApiHost, readApiUrl } from "./one-host.ts";

test.each([
  ["https://API.example/", "https://api.example"],
  [" http://localhost:4020 ", "http://localhost:4020"],
  ["http://[::1]:4020", "http://[::1]:4020"],
])("%s is the API at %s", (setting, origin) => {
  expect(readApiUrl(setting)).toBe(origin);
});

test.each([
  "http://api.example",
  "http://localhost.example",
  "https://api.example/v1",
  "https://api.example/#a",
])("%s is no API", (setting) => {
  expect(() => readApiUrl(setting)).toThrow("AWNING_API_URL");
});

test.each([
  ["https://api.example/x", "https://api.example", true],
  ["https://api.example:8443/x", "https://api.example", false],
  ["https://api.example@other.example/x", "https://api.example", false],
  ["http://127.0.0.1:4020/x", "https://api.example", false],
  ["http://127.0.0.1:4020/x", "http://localhost:5000", true],
  ["https://api.example/x", "http://localhost:5000", false],
])("%s is on the host of %s: %s", (url, apiUrl, isOn) => {
  expect(onApiHost(url, apiUrl) !== undefined).toBe(isOn);
});
