import { defineConfig, devices } from "@playwright/test";

const PORT = 4719;

export default defineConfig({
  testDir: "tests",
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  use: {
    // A plain static host, and a sub-path.
    baseURL: `http://127.0.0.1:${PORT}/dist/`,
    launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } } },
    { name: "phone", use: devices["Pixel 7"], testIgnore: "answers.spec.ts" },
  ],
  webServer: { command: `python3 -m http.server ${PORT} --bind 127.0.0.1`, port: PORT, stderr: "ignore" },
});
