// How long AI apps go without an answer when the window that served them is killed.
import { callTool, closeMcp, connectStdio, openWindow, sharedLibrary } from '../test/support/mcp';
import { post, request } from '../test/support/mcp-raw';
import { until } from '../test/support/until';
import { type Benchmark, ms, time, under } from './measure';

const rounds = 10;

export const run: Benchmark = async () => {
  const directory = await sharedLibrary();
  const overHttp: number[] = [];
  const overStdio: number[] = [];
  try {
    let serving = await openWindow(directory);
    const client = await connectStdio(directory);
    for (let round = 0; round < rounds; round++) {
      const next = await openWindow(directory);
      await serving.kill();
      const [http, stdio] = await Promise.all([
        time(() => until(() => post(directory, request('ping')))),
        time(() => callTool(client, 'list_folders')),
      ]);
      overHttp.push(http);
      overStdio.push(stdio);
      serving = next;
    }
  } finally {
    await closeMcp();
  }
  return [
    under(`Another window answers on the port, worst of ${rounds}`, Math.max(...overHttp), 2_000),
    {
      measure: `Another window answers through the relay, worst of ${rounds}`,
      ours: ms(Math.max(...overStdio)),
    },
  ];
};
