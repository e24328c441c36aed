import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../library/errors';
import { type Access, readAccess, updateAccess } from '../access';
import { HttpListener, type HttpStatus } from '../http/listener';
import { installedPath, installedVersion, installPrograms } from '../programs';
import { compareVersions, version } from '../version';
import type { Endpoint, HostOptions } from './endpoint';
import { Presence } from './presence';
import { RelayListener } from './relay-listener';

export type { HttpStatus };

const tickMs = 250;

export interface WindowHostOptions extends HostOptions {
  /** Where the extension's own `relay.js` and `host.js` are. */
  distDirectory: string;
  /** Called when `access.json` or the HTTP status has changed, through any window. */
  onChange: () => void;
}

export function startWindowHost(options: WindowHostOptions): WindowHost {
  return new WindowHost(options);
}

/** Serves relays and HTTP from an editor window. Until an app calls, it loads and reads no more. */
export class WindowHost {
  /** The path to give to clients. The file is there once the host has started. */
  readonly relayPath: string;
  private readonly presence: Presence;
  private readonly relays: RelayListener;
  private readonly http: HttpListener;
  private readonly timer = setInterval(() => void this.refresh(), tickMs).unref();
  private endpoint?: Promise<Endpoint>;
  private announced: unknown;
  private work: Promise<void>;
  private lastProblem?: string;
  private closed = false;

  constructor(private readonly options: WindowHostOptions) {
    const { directory, log } = options;
    const endpoint = (): Promise<Endpoint> => (this.endpoint ??= loadEndpoint(options));
    this.relayPath = installedPath(directory, 'relay.js');
    this.presence = new Presence(directory, 'window');
    this.relays = new RelayListener(this.presence.record, endpoint, log);
    this.http = new HttpListener(this.presence, { access: () => this.access(), endpoint, log });
    this.announced = [this.access(), this.httpStatus()];
    this.work = this.attempt(() => this.start());
    void this.refresh();
  }

  access(): Access {
    return readAccess(this.options.directory);
  }

  httpStatus(): HttpStatus {
    return this.http.status;
  }

  /** Acts on `access.json` now, and not at the next tick. Never rejects. */
  refresh(): Promise<void> {
    return (this.work = this.work.then(() => this.attempt(() => this.tick())));
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await this.work;
    await this.http.close();
    this.presence.withdraw();
    await this.relays.close();
    (await this.endpoint)?.close();
  }

  private async start(): Promise<void> {
    installPrograms(this.options.directory, this.options.distDirectory);
    await this.relays.listen();
    this.presence.publish();
    this.presence.sweep();
  }

  private async tick(): Promise<void> {
    if (this.closed) return;
    let access = this.access();
    if (access.share && !access.key) access = updateAccess(this.options.directory, {});
    await this.http.follow(access);
    await this.followInstalledVersion();
    this.relays.announcePromptChanges();

    const state = [access, this.httpStatus()];
    if (isDeepStrictEqual(state, this.announced)) return;
    this.announced = state;
    this.options.onChange();
  }

  private async followInstalledVersion(): Promise<void> {
    const { directory, distDirectory } = this.options;
    const lead = compareVersions(installedVersion(directory, 'host.js') ?? version, version);
    // The relays move to a newer window, or start the newer windowless host.
    if (lead > 0) await this.relays.close();
    // An older window was installing its programs at the same moment as this one.
    if (lead < 0) installPrograms(directory, distDirectory);
  }

  /** A problem that lasts is logged once, and not at every tick. */
  private async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const problem = `AI apps may not reach this window: ${messageOf(error)}`;
      if (problem !== this.lastProblem) this.options.log(problem);
      this.lastProblem = problem;
    }
  }
}

async function loadEndpoint(options: HostOptions): Promise<Endpoint> {
  const { Endpoint } = await import('./endpoint');
  return new Endpoint(options);
}
