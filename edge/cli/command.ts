import { resolve } from 'node:path';

/** The checkout or the installed package, whose bundle lies as deep as this file. */
export const ROOT = resolve(import.meta.dirname, '../..');

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Command {
  /** What follows the program's name. */
  synopsis: string;
  summary: string;
  details: string;
  run(args: string[]): number | Promise<number>;
}

/** A failure that the user can mend, so it is shown without a stack. */
export class CommandError extends Error {}

export class UsageError extends CommandError {}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Runs `main` and takes its result as the exit code: 1 after a failure, 2 after wrong usage. */
export async function runCommand(main: () => number | Promise<number>): Promise<void> {
  try {
    process.exitCode = await main();
  } catch (error) {
    const wrongUsage = error instanceof UsageError || errorCode(error).startsWith('ERR_PARSE_ARGS');
    const fromSystem = error instanceof Error && 'syscall' in error;
    if (!(error instanceof CommandError || wrongUsage || fromSystem)) throw error;
    console.error(`portico: ${(error as Error).message}`);
    process.exitCode = wrongUsage ? 2 : 1;
  }
}

/** Runs the command, or prints its help if that is asked for. */
export function runOrExplain(program: string, command: Command, args: string[]): number | Promise<number> {
  if (!args.includes('--help') && !args.includes('-h')) return command.run(args);
  console.log(`Usage: ${program} ${command.synopsis}\n\n${command.summary}.\n\n${command.details}`);
  return 0;
}

/** The arguments that are not options, of which there must be from `least` to `most`. */
export function operands(given: string[], least: number, most: number): string[] {
  if (given.length < least) throw new UsageError('an argument is missing. See --help.');
  if (given.length > most) throw new UsageError(`unexpected argument ${given[most] ?? ''}. See --help.`);
  return given;
}

/** The part of the environment that the server may see. */
export function porticoVariables(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => name.startsWith('PORTICO_'));
  return Object.fromEntries(entries) as Record<string, string>;
}
