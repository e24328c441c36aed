import * as z from 'zod';
import type { Expansion } from '../../library/template/expansion';

export interface Questions {
  title: string;
  /** The label of the button that ends the form: "Copy", "Send to Chat". */
  action: string;
  expansion: Expansion;
}

export const fromAnswers = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  // Pairs, because a record would drop a field that is called `__proto__`.
  z.object({ type: z.literal('submit'), answers: z.array(z.tuple([z.string(), z.string()])) }),
  z.object({ type: z.literal('cancel') }),
]);
export type FromAnswers = z.infer<typeof fromAnswers>;

export type ToAnswers =
  { type: 'questions'; questions: Questions } | { type: 'problem'; message: string };
