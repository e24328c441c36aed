// These run in one window, in this order. The first needs a snippet file at the start.
import './vscode-syntax.suite';
import './inserting.suite';
import './terminal.suite';
