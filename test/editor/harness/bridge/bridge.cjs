const net = require('node:net');
const readline = require('node:readline');
const vscode = require('vscode');

exports.activate = async () => {
  await vscode.extensions.getExtension('snipwell.snipwell').activate();
  const socket = net.connect(Number(process.env.SNIPWELL_BRIDGE_PORT), '127.0.0.1').setNoDelay();
  const send = (message) => socket.write(JSON.stringify(message) + '\n');
  send({ pid: process.pid });

  const lines = readline.createInterface({ input: socket });
  lines.on('error', () => socket.destroy());
  lines.on('line', async (line) => {
    const { id, source, args } = JSON.parse(line);
    try {
      // The test's compiler wraps inner functions in `__name`.
      const work = new Function('__name', 'require', `return ${source}`)((inner) => inner, require);
      send({ id, result: await work(vscode, ...args) });
    } catch (error) {
      send({ id, error: String(error?.stack ?? error) });
    }
  });
};
