/** What `${1:/upcase}` and the like do in a transform. */
export const casings: ReadonlyMap<string, (text: string) => string> = new Map(
  Object.entries({
    upcase: (text: string) => text.toLocaleUpperCase(),
    downcase: (text: string) => text.toLocaleLowerCase(),
    capitalize,
    pascalcase: (text: string) => joinWords(text, capitalize),
    camelcase: (text: string) => joinWords(text, uncapitalize),
    snakecase,
    kebabcase,
  }),
);

function capitalize(text: string): string {
  return text.charAt(0).toLocaleUpperCase() + text.slice(1);
}

function uncapitalize(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

function joinWords(text: string, writeFirst: (word: string) => string): string {
  const [first, ...others] = text.match(/[\p{L}\d]+/gu) ?? [];
  return first === undefined ? text : writeFirst(first) + others.map(capitalize).join('');
}

function snakecase(text: string): string {
  return text.replace(/(?<=\p{Ll})(?=\p{Lu})|[\s-]+/gu, '_').toLowerCase();
}

function kebabcase(text: string): string {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+\d*|\p{Lo}+|\d+/gu);
  return words?.join('-').toLowerCase() ?? text;
}
