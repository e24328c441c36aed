import assert from 'node:assert/strict';
import path from 'node:path';
import { machinePlaces } from '../../src/library/import/places';

describe('places on the machine', () => {
  const systems = [
    ['linux', {}, 'home/.config'],
    ['linux', { XDG_CONFIG_HOME: 'config' }, 'config'],
    ['darwin', {}, 'home/Library/Application Support'],
    ['win32', { APPDATA: 'Roaming' }, 'Roaming'],
  ] as const;

  for (const [platform, env, settings] of systems) {
    it(`lie under ${settings} on ${platform}`, () => {
      const directoriesOf = (wanted: string) =>
        machinePlaces('Editor', { platform, env }, 'home')
          .filter(({ label }) => label === wanted)
          .map(({ directory }) => path.join(...directory));
      assert.deepEqual(directoriesOf('Espanso matches'), [path.join(settings, 'espanso/match')]);
      assert.deepEqual(directoriesOf('VS Code user snippets'), [
        path.join('Editor/snippets'),
        path.join(settings, 'Code/User/snippets'),
      ]);
    });
  }
});
