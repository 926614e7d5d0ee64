import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

/** A failure that the user can mend, so it is shown without a stack. */
export class CommandError extends Error {}

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Runs `main` and takes its result as the exit code: 1 after a failure, 2 after wrong usage. */
export async function runCommand(main: () => number | Promise<number>): Promise<void> {
  try {
    process.exitCode = await main();
  } catch (error) {
    const wrongUsage = errorCode(error).startsWith('ERR_PARSE_ARGS');
    const fromSystem = error instanceof Error && 'syscall' in error;
    if (!(error instanceof CommandError || wrongUsage || fromSystem)) throw error;
    console.error(`portico: ${(error as Error).message}`);
    process.exitCode = wrongUsage ? 2 : 1;
  }
}

/** The part of the environment that the server may see. */
export function porticoVariables(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => name.startsWith('PORTICO_'));
  return Object.fromEntries(entries) as Record<string, string>;
}
