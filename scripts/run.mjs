// Runs one of the project's scripts, first getting the Node and the packages that it needs.
// This file and the two that it imports have to work on Node 20 with nothing installed.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { root } from './toolchain/commands.mjs';
import { ensureNode, ensurePackages } from './toolchain/node.mjs';

const node = ensureNode();
ensurePackages();

process.env.PATH = path.dirname(node) + path.delimiter + process.env.PATH;
const flags = ['--import', 'tsx', '--disable-warning=ExperimentalWarning'];
const script = spawn(node, [...flags, ...process.argv.slice(2)], { cwd: root, stdio: 'inherit' });

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => script.kill(signal));
script.on('exit', (code) => process.exit(code ?? 1));
