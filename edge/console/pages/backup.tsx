// A backup travels in parts. Each starts with its own size in four bytes, and the last has 1 in its fifth.
import { post, readFile, type Values } from '../core/api.ts';
import { moment } from '../core/format.ts';
import { loadSession } from '../core/session.ts';
import { openAction } from '../form/action-form.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { download, FileDrop } from '../ui/files.tsx';
import { Card, Notice, Screen } from '../ui/layout.tsx';
import { showOutcome } from '../ui/outcome.tsx';
import { toast } from '../ui/toast.tsx';
import { requiredTexts } from './entrance.tsx';

interface Transfer {
  transferId: number;
  exportedAt: string;
}

const HEAD_BYTES = 5;
const MOST_PART_BYTES = 4 * 1024 * 1024;

/** The server tells what is wrong with a part that is cut off or makes no sense. */
async function firstPartOf(file: Blob): Promise<{ part: Blob; isLast: boolean }> {
  const head = new DataView(await file.slice(0, HEAD_BYTES).arrayBuffer());
  if (head.byteLength < HEAD_BYTES) return { part: file, isLast: true };
  const size = head.getUint32(0, true);
  return { part: file.slice(0, size > MOST_PART_BYTES ? HEAD_BYTES : size), isLast: head.getUint8(4) !== 0 };
}

async function exportTenant({ passphrase, repeated }: Values): Promise<void> {
  if (passphrase !== repeated) throw new Error('repeated: is not the same');
  const { transferId, exportedAt, firstPart } = await post<Transfer & { firstPart: string }>('begin_export', {
    passphrase,
  });
  let last = new Blob([Uint8Array.from(atob(firstPart), (byte) => byte.charCodeAt(0))]);
  const parts = [last];
  while (!(await firstPartOf(last)).isLast) {
    last = await readFile('read_export', { transferId, part: parts.length });
    parts.push(last);
  }
  download(`portico-${exportedAt.slice(0, 10)}.backup`, parts);
  toast('The backup is downloaded');
}

async function stage(file: File, args: Values): Promise<Transfer> {
  let { part, isLast } = await firstPartOf(file);
  const firstPart = btoa(
    Array.from(new Uint8Array(await part.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''),
  );
  const transfer = await post<Transfer>('begin_restore', { ...args, firstPart });
  for (let offset = part.size; !isLast; offset += part.size) {
    ({ part, isLast } = await firstPartOf(file.slice(offset)));
    await post('stage_restore', part, { query: { transferId: transfer.transferId } });
  }
  return transfer;
}

async function replace(action: string, args: Values): Promise<unknown> {
  const answer = await post(action, args);
  while ((await fetch('/healthz')).status === 503) await new Promise((resolve) => setTimeout(resolve, 250));
  await loadSession();
  return answer;
}

function askToReplace({ transferId, exportedAt }: Transfer): void {
  openAction({
    label: 'Replace all data',
    action: 'finish_restore',
    fixed: { transferId },
    text: `The backup of ${moment(exportedAt) ?? ''} is whole. The bookings, invoices and other data that were entered here since are lost. Another tenant’s backup also brings its users, as one of whom you then sign in.`,
    via: replace,
    onDone: ({ note }: { note: string }) => showOutcome('The backup is restored', <Notice tone="good">{note}</Notice>),
  });
}

function askForPassphrase(file: File): void {
  openAction({
    label: 'Upload and check',
    title: `Restore ${file.name}`,
    action: 'begin_restore',
    only: ['passphrase', 'keepCredentials'],
    hints: { passphrase: { input: 'password' } },
    via: (_, args) => stage(file, args),
    onDone: askToReplace,
  });
}

export function Backup() {
  return (
    <Screen title="Backup" about="One encrypted file with all of this tenant’s data.">
      <Card title="Export">
        <SchemaForm
          resets
          schema={requiredTexts('passphrase', 'repeated')}
          hints={{
            passphrase: { input: 'password', help: 'Nobody can read the backup without it, and nobody can reset it.' },
            repeated: { input: 'password', label: 'Passphrase again' },
          }}
          submit="Download a backup"
          onSubmit={exportTenant}
        />
      </Card>
      <Card title="Restore" about="The file is checked first. Nothing changes until you confirm.">
        <FileDrop
          label="Drop a backup here, or choose a file"
          about="It replaces this tenant’s data."
          onFile={askForPassphrase}
        />
      </Card>
    </Screen>
  );
}
