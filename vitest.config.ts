import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['**/node_modules/**'],
    // These limits end a test that hangs. They leave room for a slow or busy machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 20_000 } },
    maxWorkers: 3,
    // No test changes a module, and loading and warming the crawler for each file would take a third of the time.
    isolate: false,
  },
});
