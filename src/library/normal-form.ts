/** The two half-width kana signs are letters that normalizing turns into marks. */
const overlongRun = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/**
 * For comparing text of any length. Normalizing sorts the marks on a letter in quadratic time, so
 * only the first 30 count: Unicode's own bound, far beyond what any language writes.
 */
export function normalForm(text: string, form: 'NFC' | 'NFD' | 'NFKD'): string {
  return (text.length > 30 ? text.replace(overlongRun, '$1') : text).normalize(form);
}
