import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { dialects } from './dialects';

/**
 * A model endpoint on loopback that asks once for one tool, as soon as an app offers it, and
 * otherwise says "done". `requests` holds whatever the apps sent it.
 */
export async function startScriptedModel(tool: string, input: object) {
  const requests: string[] = [];
  let asked = false;

  const server = createServer(async (request, response) => {
    const dialect = dialects.find(({ path }) => path.test(request.url));
    if (request.method !== 'POST' || !dialect) return void response.writeHead(404).end();

    const body = await json(request);
    requests.push(JSON.stringify(body));
    const wanted = !asked && dialect.tools(body).find(({ name }) => name?.endsWith(tool));
    asked ||= Boolean(wanted);

    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    for (const event of wanted ? dialect.call(wanted, input) : dialect.say('done')) {
      const name = event.type ? `event: ${event.type}\n` : '';
      response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
