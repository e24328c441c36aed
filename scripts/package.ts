import { say } from './toolchain/commands.mjs';
import { packageVsix } from './toolchain/vsix';

say(`wrote ${packageVsix('snipwell.vsix')}`);
