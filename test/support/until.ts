import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `attempt` until it neither throws nor returns false, and gives its result. */
export async function until<T>(attempt: () => T | Promise<T>, timeoutMs = 30_000): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      const result = await attempt();
      if (result !== false) return result;
      throw new Error(`Still false after ${timeoutMs} ms: ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(50);
  }
}

/** Waits for a value, and on failure shows how the last one differed. */
export async function eventually(read: () => unknown, expected: unknown) {
  await until(async () => assert.deepEqual(await read(), expected));
}
