import type { GroupReference, Transform } from '../tokens';

/** A longer transform is text, which bounds the search for its end. */
const longestTransform = 1_000;

const patternPart = /^\/((?:\\\/|\\(?!\/)|[^\\/])*)\//;

const branch = String.raw`(?:\\[$}\\]|[^\\}])+`;
const replacementPiece = new RegExp(
  [
    String.raw`\\(?<escaped>[\\/])`,
    String.raw`\$(?<bare>\d+)`,
    String.raw`\$\{(?<braced>\d+)(?:` +
      [
        String.raw`:/(?<casing>[a-zA-Z_]\w*)`,
        String.raw`:\+(?<only>${branch})`,
        String.raw`:\?(?<either>(?:\\[$}\\]|[^\\:])+):(?<or>${branch})`,
        String.raw`:(?:-|(?![-+?/]))(?<otherwise>${branch})`,
      ].join('|') +
      String.raw`)?\}`,
    '[^/]',
  ].join('|'),
  'gy',
);

/** Reads `/pattern/replacement/flags`, from its first slash to just before the closing brace. */
export function parseTransform(text: string, slash: number): Transform | undefined {
  const window = text.slice(slash, slash + longestTransform);
  const [head, typedPattern] = patternPart.exec(window) ?? [];
  if (head === undefined || typedPattern === undefined) return undefined;

  const pieces = [...window.slice(head.length).matchAll(replacementPiece)];
  const middle = pieces.map(([typed]) => typed).join('');
  const [, flags] = /^\/([a-z]*)\}/.exec(window.slice(head.length + middle.length)) ?? [];
  const pattern = typedPattern.replaceAll('\\/', '/');
  if (flags === undefined || !compiles(pattern, flags)) return undefined;

  const source = `${head}${middle}/${flags}`;
  return { source, pattern, flags, replacement: pieces.map(readPiece) };
}

function readPiece({ 0: typed, groups = {} }: RegExpExecArray): string | GroupReference {
  const group = groups.bare ?? groups.braced;
  if (group === undefined) return groups.escaped ?? typed;
  const ifMatched = groups.only ?? groups.either;
  const otherwise = groups.otherwise ?? groups.or;
  return {
    group: Number(group),
    ...(groups.casing !== undefined && { casing: groups.casing }),
    ...(ifMatched !== undefined && { ifMatched: unescape(ifMatched) }),
    ...(otherwise !== undefined && { otherwise: unescape(otherwise) }),
  };
}

function unescape(text: string): string {
  return text.replace(/\\([$}\\])/g, '$1');
}

function compiles(pattern: string, flags: string): boolean {
  try {
    new RegExp(pattern, flags);
    return true;
  } catch {
    return false;
  }
}
