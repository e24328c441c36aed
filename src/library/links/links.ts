import { checkAddress } from '../content';
import { fingerprint, selectItems } from '../item-rows';
import type { Library } from '../library';
import type { Link } from '../model';

export class Links {
  constructor(private readonly library: Library) {}

  /** Oldest first, archived ones too. */
  withAddress(address: string): Link[] {
    const url = checkAddress(address);
    const clauses = `WHERE fingerprint = ? AND kind = 'link' ORDER BY created_at, serial`;
    const alike = selectItems<'link'>(this.library.store, clauses, fingerprint(url));
    return alike.filter((link) => link.url === url);
  }
}
