import path from 'node:path';
import { root } from '../../scripts/toolchain/commands.mjs';
import { updateAccess } from '../../src/mcp/access';
import { findRelayCommand, runtimes } from '../../src/mcp/clients/runtime';
import { startWindowHost } from '../../src/mcp/host/window';
import { openLibrary } from '../support/library';
import { freePort, onCloseMcp, ownHostsOf } from '../support/mcp';
import { scratchFolder } from '../support/scratch';

/** A shared library at an awkward path, served by the built extension's host as in a window. */
export async function serveLibrary() {
  const directory = path.join(scratchFolder(), `Zoë O'Neil's "Application Support"`);
  const { port, key } = updateAccess(directory, { share: true, port: await freePort() });
  const library = openLibrary(directory);
  const host = startWindowHost({
    directory,
    distDirectory: path.join(root, 'dist'),
    library: () => library,
    log: console.error,
    onChange: () => {},
  });
  ownHostsOf(directory);
  onCloseMcp(() => host.close());
  await host.refresh();

  // Plain Node ignores the variable, but each app still has to accept the text that sets it.
  const asInVsCode = { ...process, versions: { ...process.versions, electron: '39' } };
  const relay = await findRelayCommand(host.relayPath, runtimes(asInVsCode), console.error);
  return { library, host, connection: { relay, port, key, shell: 'posix' as const } };
}
