import { cpSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { findEditor, install, profileIn } from '../../../scripts/toolchain/editor';
import { packageVsix } from '../../../scripts/toolchain/vsix';
import { scratchFolder } from '../../support/scratch';

let installation: ReturnType<typeof installOnce> | undefined;

/** An editor, and an extensions folder that holds the packaged VSIX and the bridge. */
export function installed() {
  return (installation ??= installOnce());
}

async function installOnce() {
  const program = await findEditor();
  const folder = scratchFolder();
  const profile = profileIn(folder);
  mkdirSync(profile.home);
  const bridge = path.join(profile.extensions, 'snipwell-tests.bridge-1.0.0');
  cpSync(path.join(__dirname, 'bridge'), bridge, { recursive: true });
  const vsix = process.env.SNIPWELL_VSIX ?? packageVsix(path.join(folder, 'snipwell.vsix'));
  install(program, profile, vsix);
  return { program, extensions: profile.extensions };
}
