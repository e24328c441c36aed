/** Two models of a service that carries a folder, each moving one file at a time. */
import path from 'node:path';
import type { Random } from '../support/random';
import type { Machine } from './machine';

/**
 * As Dropbox or Syncthing: a file changed on both sides gets a conflict copy, and a change
 * outlives a deletion. On top of that, it sometimes delivers an old version again.
 */
export class Service {
  private readonly stored = new Map<string, string>();
  private readonly uploads: [file: string, content: string][] = [];
  private readonly agreed: Map<Machine, Map<string, string>>;

  constructor(
    private readonly machines: Machine[],
    private readonly random: Random,
  ) {
    this.agreed = new Map(machines.map((machine) => [machine, new Map()]));
  }

  /** Returns whether anything was on its way. */
  carry(share: number) {
    const due = this.machines.flatMap((machine) =>
      [...new Set([...machine.files(), ...this.stored.keys(), ...this.agreed.get(machine).keys()])]
        .filter((file) => !this.isInStep(machine, file))
        .map((file) => ({ machine, file })),
    );
    for (const { machine, file } of this.random.shuffled(due)) {
      if (this.random.chance(share)) this.exchange(machine, file);
    }
    return due.length > 0;
  }

  repeat() {
    if (this.uploads.length === 0) return;
    const machine = this.random.pick(this.machines);
    const [file, content] = this.random.pick(this.uploads);
    // No service writes over what it has not uploaded, or another item that took the name.
    const [present, idOf] = [machine.read(file), (text) => /^id: .*/m.exec(text)?.[0]];
    if (present !== this.agreed.get(machine).get(file)) return;
    if (present === undefined || (idOf(present) === idOf(content) && !/byHand/.test(present))) {
      machine.round();
      if (machine.read(file) === present) machine.write(file, content);
    }
  }

  private isInStep(machine: Machine, file: string) {
    const agreed = this.agreed.get(machine).get(file);
    return machine.read(file) === agreed && this.stored.get(file) === agreed;
  }

  private exchange(machine: Machine, file: string) {
    const agreed = this.agreed.get(machine);
    const [local, remote, base] = [machine.read(file), this.stored.get(file), agreed.get(file)];
    const uploads = local !== base && (remote === base || remote === undefined);
    const kept = uploads ? local : remote;
    if (kept !== local) {
      if (local !== base && local !== undefined) machine.write(this.conflictCopy(file), local);
      machine.write(file, kept);
    }
    if (uploads && local !== undefined) this.uploads.push([file, local]);
    for (const files of [this.stored, agreed]) {
      if (kept === undefined) files.delete(file);
      else files.set(file, kept);
    }
  }

  private conflictCopy(file: string) {
    const { dir, name, ext } = path.posix.parse(file);
    const count = this.random.between(100_000, 999_999);
    const suffix = this.random.pick([` (conflicted copy ${count})`, `.sync-conflict-${count}`]);
    return path.posix.join(dir, name + suffix + ext);
  }
}

/** As a careless copying tool: the last file to be sent wins, and nobody is told. */
export class Overwriter {
  private readonly stored = new Map<string, string>();
  private readonly agreed: Map<Machine, Map<string, string>>;

  constructor(
    private readonly machines: Machine[],
    private readonly random: Random,
  ) {
    this.agreed = new Map(machines.map((machine) => [machine, new Map()]));
  }

  carry(share: number) {
    let wasDue = false;
    for (const machine of this.random.shuffled(this.machines)) {
      const agreed = this.agreed.get(machine);
      for (const file of new Set([...machine.files(), ...this.stored.keys(), ...agreed.keys()])) {
        const local = machine.read(file);
        if (local === agreed.get(file) && local === this.stored.get(file)) continue;
        wasDue = true;
        if (!this.random.chance(share)) continue;
        if (local !== agreed.get(file)) this.stored.set(file, local);
        else machine.write(file, this.stored.get(file));
        agreed.set(file, this.stored.get(file));
      }
    }
    return wasDue;
  }

  repeat() {
    const machine = this.random.pick(this.machines);
    const file = this.random.pick(machine.files());
    if (file) this.agreed.get(machine).delete(file);
  }
}
