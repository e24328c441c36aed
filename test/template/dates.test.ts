import assert from 'node:assert/strict';
import { filled, warningsOf } from './support';

function inZone(zone, work) {
  const before = Intl.DateTimeFormat().resolvedOptions().timeZone;
  process.env.TZ = zone;
  try {
    work();
  } finally {
    process.env.TZ = before;
  }
}

describe('dates in templates', () => {
  const results = {
    '{{date}}': 'Dec 25, 2026',
    '{{time}}': '2:05 PM',
    '{{datetime}}': 'Dec 25, 2026, 2:05 PM',
    "{{date:yyyy-MM-dd'T'HH:mm:ss}}": '2026-12-25T14:05:09',
    "{{date:EEE, MMM do, h 'o''clock' a}}": "Fri, Dec 25th, 2 o'clock PM",
    '{{date:yyyy\nMM}}': '2026\n12',
    '{{date+3d}}': 'Dec 28, 2026',
    '{{date-1w:EEEE d}}': 'Friday 18',
    '{{date+1y:yyyy}} {{date+2M:MMMM}}': '2027 February',
    '{{time+10h}} {{time-6m}}': '12:05 AM 1:59 PM',
  };
  for (const [text, result] of Object.entries(results)) {
    it(`fills ${JSON.stringify(text)}`, () => assert.equal(filled(text), result));
  }

  it('writes in the language of the user', () => {
    assert.equal(filled('{{date}} {{time}}', { locale: 'de' }), '25.12.2026 14:05');
    assert.equal(filled('{{date:EEEE d MMMM}}', { locale: 'fr' }), 'vendredi 25 décembre');
    assert.equal(filled('{{date:d MMMM, LLLL}}', { locale: 'ru' }), '25 декабря, декабрь');
  });

  it('keeps a month later within that month', () => {
    assert.equal(filled('{{date+1M}}', { now: new Date(2027, 0, 31) }), 'Feb 28, 2027');
  });

  it('follows the zone, where a day is not always 24 hours', () => {
    const now = new Date('2026-03-28T11:00:00Z');
    const text = '{{time}} {{time+1d}} {{time+24h}} {{date:xxx Z ZZZZ ZZZZZ}}';
    inZone('Europe/Berlin', () => {
      const result = '12:00 12:00 13:00 +01:00 +0100 GMT+01:00 +01:00';
      assert.equal(filled(text, { now, locale: 'de' }), result);
    });
    inZone('Asia/Kolkata', () => assert.equal(filled('{{time}}', { now, locale: 'de' }), '16:30'));
  });

  const problems = {
    '{{date:}}': /pattern is empty/,
    '{{date:junk}}': /letter j/,
    '{{date:ddo}}': /letter o/,
    '{{date:YYYY-MM-dd}}': /year as yyyy/,
    '{{date:yyyy-MM-DD}}': /d or dd/,
    '{{date+999999999y}}': /offset is too large/,
  };
  for (const [text, problem] of Object.entries(problems)) {
    it(`leaves ${text} as typed, and says why`, () => {
      assert.equal(filled(text), text);
      const [warning] = warningsOf(text);
      assert.match(warning, problem);
      assert.ok(warning.includes(text));
    });
  }
});
