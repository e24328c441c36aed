import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { updateAccess } from '../src/mcp/access';
import { closeMcp, freePort, openWindow, stopWindowlessHosts } from '../test/support/mcp';
import { initialize, request, startRelay, toolCall } from '../test/support/mcp-raw';
import { scratchFolder } from '../test/support/scratch';
import { libraryFolder, sampleSnippets } from './libraries';
import { median, type Row, shareOf, time, timesFaster } from './measure';
import { titleOpenings } from './search/queries';

const count = 10_000;
const starts = 15;
const searches = 500;
const searchesInTurn = 50;
const name = 'server-memory';

type Server = ReturnType<typeof startRelay>;

/** Each snippet is an entity, and the peer is driven by the same bare client as the relay. */
function memoryServer(directory: string) {
  const entities = sampleSnippets(count).map(({ title, folder = '', text }) =>
    JSON.stringify({ type: 'entity', name: title, entityType: folder, observations: [text] }),
  );
  const env = { MEMORY_FILE_PATH: path.join(scratchFolder(), 'memory.jsonl') };
  writeFileSync(env.MEMORY_FILE_PATH, entities.join('\n'));
  const args = [require.resolve('@modelcontextprotocol/server-memory/dist/index.js')];
  return () => startRelay(directory, { args, env });
}

async function greet(server: Server) {
  await server.ask(initialize());
  await server.send(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' }));
  const { result } = await server.ask(request('tools/list'));
  assert.ok(result.tools.length > 0);
  return server;
}

async function startMs(start: () => Server) {
  let server: Server;
  const elapsed = await time(async () => (server = await greet(start())));
  await server.end();
  return elapsed;
}

async function searchMs(server: Server, tool: string, query: string) {
  let answer;
  const elapsed = await time(async () => (answer = await server.ask(toolCall(tool, { query }))));
  assert.ok(!answer.result.isError && answer.result.content[0].text.length > 50, query);
  return elapsed;
}

type Side = (round: number) => Promise<number>;

/** The two take turns, so that whatever else the machine does falls on both. */
async function medians(rounds: number, roundsInTurn: number, ...sides: [Side, Side]) {
  const times = sides.map(() => []);
  for (let from = 0; from < rounds; from += roundsInTurn) {
    for (const [place, side] of sides.entries()) {
      for (let round = from; round < from + roundsInTurn; round++)
        times[place].push(await side(round));
    }
  }
  const [ours, value] = times.map(median);
  return [ours, { name, value }] as const;
}

export async function run(): Promise<Row[]> {
  const directory = libraryFolder(count);
  updateAccess(directory, { share: true, port: await freePort() });
  const relay = () => startRelay(directory);
  const peer = memoryServer(directory);
  const queries = titleOpenings(sampleSnippets(count), searches, 1);
  const startBoth = () =>
    medians(
      starts,
      1,
      () => startMs(relay).finally(() => stopWindowlessHosts(directory)),
      () => startMs(peer),
    );

  try {
    const withoutHost = await startBoth();
    await openWindow(directory);
    const withHost = await startBoth();
    const [ours, theirs] = [await greet(relay()), await greet(peer())];
    const search = await medians(
      searches,
      searchesInTurn,
      (round) => searchMs(ours, 'search_snippets', queries[round]),
      (round) => searchMs(theirs, 'search_nodes', queries[round]),
    );
    return [
      timesFaster('`search_snippets` through the relay at 10,000', ...search, 15),
      shareOf('Relay start to `tools/list`, host running', ...withHost, 0.6),
      shareOf('Relay start to `tools/list`, no host', ...withoutHost, 1.5),
    ];
  } finally {
    await closeMcp();
  }
}
