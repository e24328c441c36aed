import type { Transform } from '../tokens';

export class Transformer {
  /** Gives nothing when the transform cannot be run. Only an empty pattern is known to be safe. */
  apply(transform: Transform, text: string): string | undefined {
    return transform.pattern === '' && transform.replacement.length === 0 ? text : undefined;
  }
}
