// ./run dev
import { bundle } from './bundle.ts';
import { ROOT, runCommand, runOrExplain } from './command.ts';
import { devCommand } from './commands/dev.ts';

await runCommand(() => runOrExplain('./run', devCommand(ROOT, bundle), process.argv.slice(2)));
