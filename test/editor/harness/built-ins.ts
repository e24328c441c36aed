import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { EditorProgram } from '../../../scripts/toolchain/editor';
import { scratchFolder } from '../../support/scratch';

/** These start with every window, or have a large manifest, and Snipwell has no dealings with them. */
const unneeded =
  /^(configuration-editing|debug-.*|extension-editing|github.*|ipynb|(json|typescript)-language-features|merge-conflict|ms-vscode\..*|npm)$/;

/** Flags that make code-server open windows sooner, by leaving out some built-in extensions. */
export function fewerBuiltIns({ executable }: EditorProgram): string[] {
  const all = path.join(executable, '../../share/code-server/lib/vscode/extensions');
  // Only conda-forge's build keeps them there.
  if (!existsSync(all)) return [];
  const folder = scratchFolder();
  for (const name of readdirSync(all).filter((name) => !unneeded.test(name))) {
    symlinkSync(path.join(all, name), path.join(folder, name));
  }
  return ['--builtin-extensions-dir', folder];
}
