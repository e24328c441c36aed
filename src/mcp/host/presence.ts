import { mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { discoverHosts, type HostRecord, hostsFolder, isRunning } from '../discovery';
import { replaceFile } from '../replace-file';
import { newSecret } from '../secret';
import { version } from '../version';

const isWindows = process.platform === 'win32';

/** Leaves room for the folder and the name within the 104 bytes that macOS allows a socket. */
const maxTemporaryPathBytes = 80;

/** This host's address and discovery file, by which relays and other windows know of it. */
export class Presence {
  readonly record: HostRecord;
  private readonly file: string;

  constructor(
    private readonly directory: string,
    kind: HostRecord['kind'],
  ) {
    const name = `${process.pid}-${newSecret().slice(0, 16)}`;
    this.file = path.join(hostsFolder(directory), `${name}.json`);
    this.record = {
      pid: process.pid,
      version,
      kind,
      address: isWindows ? `\\\\.\\pipe\\snipwell-${name}` : path.join(privateFolder(), 'socket'),
      token: newSecret(),
      proof: newSecret(),
    };
  }

  publish(port?: number): void {
    replaceFile(this.file, JSON.stringify({ ...this.record, port }));
  }

  withdraw(): void {
    remove(this.file, this.record.address);
  }

  others(): HostRecord[] {
    return discoverHosts(this.directory).filter(
      (host) => host.file !== this.file && isRunning(host),
    );
  }

  /** Clears away what killed hosts left behind. */
  sweep(): void {
    for (const host of discoverHosts(this.directory)) {
      if (!isRunning(host)) remove(host.file, host.address);
    }
  }
}

/** `mkdtemp` makes a folder that only its owner can open. */
function privateFolder(): string {
  const fits = Buffer.byteLength(tmpdir()) <= maxTemporaryPathBytes;
  return mkdtempSync(path.join(fits ? tmpdir() : '/tmp', 'snipwell-'));
}

function remove(file: string, address: string): void {
  try {
    rmSync(file, { force: true });
    if (!/[/]snipwell-\w{6}[/]socket$/.test(address)) return;
    rmSync(address, { force: true });
    rmdirSync(path.dirname(address));
  } catch {
    // Another host was clearing it too. A leftover costs relays only one failed connection.
  }
}
