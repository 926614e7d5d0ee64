#!/usr/bin/env node
// The npm package's command. It imports the rest only on a Node that can load it.
import manifest from '../../package.json' with { type: 'json' };

const oldest = manifest.engines.node.replace('>=', '');

if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) < 0) {
  console.error(`portico: this needs Node.js ${oldest} or later, and ${process.execPath} is ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  // Node calls its WASI and SQLite modules experimental, which a user can do nothing about.
  process.removeAllListeners('warning').on('warning', (warning) => {
    if (warning.name !== 'ExperimentalWarning') console.error(warning);
  });
  void import('./commands/all.ts').then(({ runPortico }) => runPortico(process.argv.slice(2), manifest.version));
}
