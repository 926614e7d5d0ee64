import { type Command, runCommand, runOrExplain, UsageError } from '../command.ts';
import { copyWorker } from '../packaged.ts';
import { deployCommand } from './deploy.ts';
import { devCommand } from './dev.ts';
import { initCommand } from './init.ts';
import { serveCommand } from './serve.ts';
import { callCommand, exportCommand, importCommand, restoreCommand, stdioCommand } from './tenant.ts';

const COMMANDS = new Map<string, Command>([
  ['dev', devCommand('.', copyWorker)],
  ['stdio', stdioCommand],
  ['init', initCommand],
  ['deploy', deployCommand],
  ['serve', serveCommand],
  ['import', importCommand],
  ['export', exportCommand],
  ['restore', restoreCommand],
  ['call', callCommand],
]);

const USAGE = `Usage: portico COMMAND [OPTIONS]

${[...COMMANDS].map(([name, { summary }]) => `  ${name.padEnd(9)}${summary}`).join('\n')}

"portico COMMAND --help" shows a command's options, and "portico --version" the version.
The exit code is 1 after a failure, and 2 after wrong usage.`;

export function runPortico(words: string[], version: string): Promise<void> {
  return runCommand(() => {
    const [name, ...args] = words[0] === 'help' ? [...words.slice(1, 2), '--help'] : words;
    const command = COMMANDS.get(name ?? '');
    if (command) return runOrExplain('portico', command, args);
    if (name === '--help' || name === '-h') console.log(USAGE);
    else if (name === '--version' || name === '-v') console.log(version);
    else throw new UsageError(`${name === undefined ? 'a command is missing' : `unknown command ${name}`}\n\n${USAGE}`);
    return 0;
  });
}
