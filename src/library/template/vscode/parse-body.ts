import {
  appendText,
  type EditorVariableToken,
  type Span,
  type TabStopToken,
  type Token,
} from '../tokens';
import { parseTransform } from './parse-transform';

/** Deeper tab stops give only their default, so that no text can overflow the stack. */
export const deepestNesting = 32;

/** A broken transform is read twice, the second time as text. A cap keeps the time linear. */
const mostBrokenTransforms = 100;

type Holder = (TabStopToken | EditorVariableToken) & Span;

/** A body as a flat list, since whether `${1:` opens anything is known only at its `}`. */
type Mark = Span &
  ({ kind: 'text'; text: string } | { kind: 'open' | 'whole'; token: Holder } | { kind: 'close' });

/** Parses VS Code's snippet syntax. As there, whatever is malformed is text. */
export function parseBody(text: string): Token[] {
  const top: Token[] = [];
  const open: Holder[] = [];
  for (const mark of scan(text)) {
    const siblings = open[Math.min(open.length, deepestNesting) - 1]?.children ?? top;
    if (mark.kind === 'text') {
      appendText(siblings, mark.text, mark);
    } else if (mark.kind === 'close') {
      const closed = open.pop();
      if (closed) closed.end = mark.end;
    } else {
      if (mark.kind === 'whole' || open.length < deepestNesting) siblings.push(mark.token);
      if (mark.kind === 'open') open.push(mark.token);
    }
  }
  return top;
}

function scan(text: string): Mark[] {
  const marks: Mark[] = [];
  const unclosed: number[] = [];
  const next = /\\([$}\\])|\$(\d+|[a-z_]\w*)|\$\{(\d+|[a-z_]\w*)([:}|/])|[^$}\\]+|[^]/giy;
  let brokenTransforms = 0;

  for (let match = next.exec(text); match; match = next.exec(text)) {
    const [typed, escaped, bareName, bracedName, sign] = match;
    const span = { start: match.index, end: next.lastIndex };
    const name = bareName ?? bracedName;
    if (name === undefined) {
      const closes = typed === '}' && unclosed.pop() !== undefined;
      marks.push(
        closes ? { kind: 'close', ...span } : { kind: 'text', text: escaped ?? typed, ...span },
      );
      continue;
    }

    let token: Holder | undefined = /^\d/.test(name)
      ? { kind: 'tab stop', number: Number(name), children: [], ...span }
      : { kind: 'editor variable', name, children: [], ...span };
    if (sign === ':') unclosed.push(marks.length);
    if (sign === '|') token = withOptions(token, text);
    else if (sign === '/') {
      token = brokenTransforms < mostBrokenTransforms ? withTransform(token, text) : undefined;
      if (!token) brokenTransforms++;
    }

    if (token) next.lastIndex = token.end;
    marks.push(
      token
        ? { kind: sign === ':' ? 'open' : 'whole', token, ...span }
        : { kind: 'text', text: typed, ...span },
    );
  }

  const literal = new Set(unclosed);
  return marks.map((mark, at) =>
    literal.has(at) ? { ...mark, kind: 'text', text: text.slice(mark.start, mark.end) } : mark,
  );
}

function withOptions(token: Holder, text: string): Holder | undefined {
  if (token.kind !== 'tab stop' || token.number === 0) return undefined;
  const options: string[] = [];
  const next = /((?:\\[^]|[^\\,|])+)(,|\|\})/y;
  next.lastIndex = token.end;
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const [, option = '', ending] = match;
    options.push(option.replace(/\\([,|\\])/g, '$1'));
    if (ending !== ',') return { ...token, options, end: next.lastIndex };
  }
  return undefined;
}

function withTransform(token: Holder, text: string): Holder | undefined {
  const slash = token.end - 1;
  const transform = parseTransform(text, slash);
  return transform && { ...token, transform, end: slash + transform.source.length + 1 };
}
