const { StatementSync } = require('node:sqlite');

const costs = (globalThis.activationCosts = { activated: false, busyMs: 0, itemsRead: 0 });
let timing = false;

function timed(work) {
  if (timing) return work();
  timing = true;
  const start = performance.now();
  try {
    return work();
  } finally {
    costs.busyMs += performance.now() - start;
    timing = false;
  }
}

/** The search index reads many items as one row, with a JSON list. */
function itemsIn(row) {
  return row.list ? JSON.parse(row.list).length : 1;
}

// Statements count whenever they run, so work that activation only puts off is counted too.
for (const method of ['get', 'all', 'run']) {
  const execute = StatementSync.prototype[method];
  StatementSync.prototype[method] = function (...parameters) {
    const result = timed(() => execute.apply(this, parameters));
    if (method !== 'run' && /\bcontent\b[^]*\bFROM items\b/.test(this.sourceSQL)) {
      for (const row of [result ?? []].flat()) costs.itemsRead += itemsIn(row);
    }
    return result;
  };
}

const load = require.extensions['.js'];
require.extensions['.js'] = (module, file) => {
  if (!/snipwell\.snipwell-[^/\\]+.dist.extension\.js$/.test(file)) return load(module, file);
  timed(() => load(module, file));
  const { activate, deactivate } = module.exports;
  module.exports = {
    deactivate,
    activate(context) {
      costs.activated = true;
      return timed(() => activate(context));
    },
  };
};
