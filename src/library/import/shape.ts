import type { z } from 'zod';
import { LibraryError } from '../errors';

/** Checks data from a file against a schema, and names the first thing that is wrong. */
export function shaped<T>(schema: z.ZodType<T>, data: unknown): T {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const subject = issue?.path.length ? `"${issue.path.join('.')}"` : 'It';
  const fault =
    issue?.input === undefined
      ? 'is missing'
      : `is not valid: ${issue.message.replace(/^Invalid \w+: /, '')}`;
  throw new LibraryError('invalid', `${subject} ${fault}.`);
}
