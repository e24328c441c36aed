import assert from 'node:assert/strict';
import { libraryOf } from './support';

/** A text, the queries that find it exactly, and some that must not. */
const cases: Record<string, [string, string[], string[]?]> = {
  accents: ['Café résumé à São Tomé', ['cafe resume', 'CAFÉ', 'sao tome', 'cafe\u0301']],
  'accents in the query alone': ['naive facade', ['naïve façade']],
  'accents stored apart from their letters': ['Cre\u0300me', ['crème', 'creme']],
  'Turkish i': ['İstanbul ılık IŞIK', ['istanbul', 'ISTANBUL', 'ıstanbul', 'ilik', 'ışık', 'isik']],
  'German ß': ['Straße GRÖSSE MAẞ', ['strasse', 'STRAẞE', 'größe', 'grosse', 'mass', 'maß']],
  'letters with a stroke': ['Łódź smørrebrød Æble', ['lodz', 'smorrebrod', 'aeble']],
  Vietnamese: ['Đường Nguyễn Huệ', ['duong nguyen hue']],
  Greek: ['ΟΔΥΣΣΕΥΣ καλημέρα', ['οδυσσευς', 'Οδυσσεύς', 'ΚΑΛΗΜΕΡΑ', 'οδυσ']],
  Russian: ['Ёлка ПРИВЕТ', ['елка', 'привет', 'рив']],
  Arabic: ['مَرْحَبًا بِكُم', ['مرحبا', 'بكم']],
  Hebrew: ['שָׁלוֹם עוֹלָם', ['שלום', 'עולם']],
  Hindi: ['नमस्ते दुनिया', ['दुनिया', 'नमस्'], ['दनय']],
  Chinese: ['感谢您的订单已经发货', ['订单', '发货 感谢', '谢', '订单已经发货'], ['退款', '单订']],
  Japanese: ['会議のバグ報告です', ['会議', 'バグ', 'ﾊﾞｸﾞ', '報告 会議'], ['ハク']],
  Korean: ['배송 지연 안내', ['지연', '안내 배송', '배송'.normalize('NFD')], ['아']],
  Thai: ['ขอบคุณสำหรับคำสั่งซื้อ', ['ขอบคุณ', 'คำสั่ง']],
  'wide letters and ligatures': ['ＡＰＩ ﬁle', ['api file']],
  camelCase: ['useState parseHTTPResponse', ['state', 'usestate', 'use state', 'http response']],
  snake_case: ['max_retry_count', ['retry', 'max_retry', 'count max']],
  symbols: ['c++ a->b $(pwd) [x]* \\d', ['c++', '->', '$(', '[x]*', '\\d'], ['c#', '=>', '.*']],
  'curly quotes': ['Don’t say “yes”', ["don't", '"yes"', 'don’t']],
  emoji: ['Ship it 🚀 ❤️', ['🚀', '❤', '❤️'], ['🚁']],
  'a negated sign': ['a ≠ b', ['≠'], ['=']],
  'control characters': ['one\0two \u001b[0m', ['one\0two', 'two', '\u001b[0m'], ['\u0001']],
};

describe('searching in any script', () => {
  for (const [name, [text, finding, notFinding = []]] of Object.entries(cases)) {
    it(name, async () => {
      const { search } = libraryOf({ title: '#', text }, { title: '#', text: 'zzz' });
      for (const query of [...finding, ...notFinding]) {
        const { items, approximate } = await search(query);
        const found = approximate ? [] : items.map((item) => item.text);
        assert.deepEqual(found, finding.includes(query) ? [text] : [], query);
      }
    });
  }

  it('finds the words of a Chinese or Japanese request that has no spaces', async () => {
    const { titles } = libraryOf('发货延迟', '退款说明', '会議の議事録');
    assert.deepEqual(await titles('我的发货延迟回复'), ['roughly 发货延迟']);
    assert.deepEqual(await titles('昨日の会議の議事録を探して'), ['roughly 会議の議事録']);
  });
});
