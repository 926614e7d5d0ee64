// Moves files to and from a running tenant. A backup's parts are described in worker/backup/file.hpp.
import { closeSync, createReadStream, fstatSync, fsyncSync, openSync, readSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AdminApi } from './admin-api.ts';
import { CommandError } from './command.ts';
import { MIB, Progress } from './progress.ts';

const HEAD_BYTES = 5;
const MOST_PART_BYTES = 4 * MIB;
const MOST_STATEMENT_MIB = 25;
const POLL_MS = 20;

const isLast = (part: Buffer) => part[HEAD_BYTES - 1] !== 0;
const sizeOf = (part: Buffer) => (part.length < HEAD_BYTES ? 0 : part.readUInt32LE());

function openFile(path: string, flags: string) {
  const descriptor = openSync(path, flags, 0o600);
  return { descriptor, [Symbol.dispose]: () => closeSync(descriptor) };
}

function readUpTo(descriptor: number, size: number): Buffer {
  const bytes = Buffer.alloc(size);
  let filled = 0;
  for (let count = 1; count > 0 && filled < size; filled += count) {
    count = readSync(descriptor, bytes, filled, size - filled, null);
  }
  return bytes.subarray(0, filled);
}

/** The server tells what is wrong with a part that is cut off or makes no sense. */
function readPart(descriptor: number): Buffer {
  const head = readUpTo(descriptor, HEAD_BYTES);
  const size = sizeOf(head);
  if (size < HEAD_BYTES || size > MOST_PART_BYTES) return head;
  return Buffer.concat([head, readUpTo(descriptor, size - HEAD_BYTES)]);
}

/** The server refuses such a file too, but its answer is lost if much of the upload is still to come. */
function checkStatementSize(bytes: number): void {
  if (bytes > MOST_STATEMENT_MIB * MIB) {
    throw new CommandError(`a bank file may have at most ${MOST_STATEMENT_MIB} MiB. Split it by period.`);
  }
}

export async function importStatement(api: AdminApi, path: string, query: Record<string, string>): Promise<string> {
  const descriptor = path === '-' ? 0 : openSync(path, 'r');
  const { size } = fstatSync(descriptor);
  checkStatementSize(size);
  using progress = new Progress(`Importing into ${api.origin}`, size);
  async function* chunks() {
    for await (const chunk of descriptor ? createReadStream(path, { fd: descriptor }) : process.stdin) {
      progress.add((chunk as Buffer).length);
      checkStatementSize(progress.bytes);
      yield chunk as Buffer;
    }
  }
  return String(await api.post(`import_statement?${String(new URLSearchParams(query))}`, chunks()));
}

/** An earlier file at `path` is replaced only by a whole backup. */
export async function exportTenant(api: AdminApi, path: string, passphrase: string): Promise<string> {
  const draft = `${path}.new`;
  const removeDraft = () => rmSync(draft, { force: true });
  // Left over, it would keep its own file mode.
  removeDraft();
  {
    using file = openFile(draft, 'wx');
    process.once('exit', removeDraft);
    using progress = new Progress(`Exporting ${api.origin}`);
    const { transferId, firstPart } = await api.call<{ transferId: number; firstPart?: string }>('begin_export', {
      passphrase,
    });
    let part: Buffer = Buffer.from(firstPart ?? '', 'base64');
    for (let next = 1; ; next++) {
      if (!part.length || sizeOf(part) !== part.length) {
        throw new CommandError(`part ${next - 1} of the backup arrived damaged; ${path} was not written.`);
      }
      writeFileSync(file.descriptor, part);
      progress.add(part.length);
      if (isLast(part)) break;
      part = await api.post('read_export', JSON.stringify({ transferId, part: next }));
    }
    fsyncSync(file.descriptor);
  }
  renameSync(draft, path);
  return `Exported the tenant to ${resolve(path)}`;
}

async function uploadBackup(api: AdminApi, path: string, settings: object): Promise<number> {
  using file = openFile(path, 'r');
  using progress = new Progress(`Uploading to ${api.origin}, which checks it`, fstatSync(file.descriptor).size);
  let part = readPart(file.descriptor);
  if (!part.length) throw new CommandError(`${path} is empty.`);
  const { transferId } = await api.call<{ transferId: number }>('begin_restore', {
    ...settings,
    firstPart: part.toString('base64'),
  });
  do {
    progress.add(part.length);
    part = readPart(file.descriptor);
    await api.post(`stage_restore?transferId=${transferId}`, part);
  } while (!isLast(part));
  return transferId;
}

export async function restoreTenant(
  api: AdminApi,
  path: string,
  settings: { passphrase: string; keepCredentials: boolean },
): Promise<string> {
  const transferId = await uploadBackup(api, path, settings);
  const { note } = await api.call<{ note: string }>('finish_restore', { transferId });
  console.error('Replacing the data, which the server finishes even if this is interrupted …');
  // Each request moves the work on by a slice.
  while (!(await api.isReady())) await sleep(POLL_MS);
  return note;
}
