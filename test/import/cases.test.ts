// Inputs of the kinds that people report, from a `cases` folder beside the one that
// SNIPWELL_SAMPLES names. Each case imports files, makes MCP calls, and lists the right outcomes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { openLibrary } from '../support/library';
import { closeMcp, sharedLibrary } from '../support/mcp';
import { initialize, request, startRelay, toolCall } from '../support/mcp-raw';
import { casesFolder } from '../support/samples';
import { imported } from './support';

const isObject = (value) => typeof value === 'object' && value !== null;
const asText = (value) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** Replaces each `{"$reply": "0.id"}` with that part of an earlier reply. */
function resolved(value, replies) {
  return JSON.parse(JSON.stringify(value ?? null), (_, part) =>
    part?.$reply ? part.$reply.split('.').reduce((inner, key) => inner?.[key], replies) : part,
  );
}

function fits(pattern, value): boolean {
  if (!isObject(pattern)) return pattern === value;
  if ('$contains' in pattern) return asText(value).includes(pattern.$contains);
  if ('$matches' in pattern) return new RegExp(pattern.$matches, 'u').test(asText(value));
  if ('$has' in pattern)
    return Array.isArray(value) && value.some((one) => fits(pattern.$has, one));
  if ('$not' in pattern) return !fits(pattern.$not, value);
  if ('$any' in pattern) return pattern.$any.some((one) => fits(one, value));
  if (!isObject(value) || (Array.isArray(pattern) && pattern.length !== value.length)) return false;
  return Object.entries(pattern).every(([key, inner]) => fits(inner, value[key]));
}

function holds({ added, message, replies = [] }, actual) {
  const fitsReply = (pattern, reply) =>
    pattern === null || ('failed' in pattern === 'failed' in reply && fits(pattern, reply));
  const said = [...actual.errors, ...actual.warnings];
  return (
    (added === undefined || added === actual.added) &&
    (message ? said.some((text) => new RegExp(message, 'i').test(text)) : !actual.errors.length) &&
    resolved(replies, actual.replies).every((pattern, at) => fitsReply(pattern, actual.replies[at]))
  );
}

async function outcomeOf({ files = [], calls = [] }, folder: string) {
  const directory = await sharedLibrary();
  const paths = files.map((file) => path.join(folder, file));
  const { library, files: reports } = imported(paths, openLibrary(directory));
  library.close();

  const relay = startRelay(directory);
  await relay.ask(initialize());
  const replies = [];
  for (const call of calls) {
    const { tool, arguments: args, method, params } = resolved(call, replies);
    const { result, error } = await relay.ask(
      tool ? toolCall(tool, args) : request(method, params),
    );
    if (error || result.isError) replies.push({ failed: error?.message ?? result.content[0].text });
    else replies.push(tool ? JSON.parse(result.content[0].text) : result);
  }
  return {
    added: reports.reduce((sum, { added }) => sum + added, 0),
    errors: reports.flatMap(({ file, error }) => error?.replace(path.basename(file), '') ?? []),
    warnings: reports.flatMap(({ warnings }) => warnings),
    replies,
  };
}

const folder = casesFolder();

if (folder) {
  describe('reported kinds of input', () => {
    afterEach(closeMcp);
    for (const one of JSON.parse(readFileSync(path.join(folder, 'cases.json'), 'utf8'))) {
      it(one.name, async () => {
        const actual = await outcomeOf(one, folder);
        const isRight = one.expect.some((outcome) => holds(outcome, actual));
        assert.ok(isRight, `${one.right}\n${JSON.stringify(actual).slice(0, 2_000)}`);
      });
    }
  });
}
