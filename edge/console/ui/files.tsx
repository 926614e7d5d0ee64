import { useState } from 'preact/hooks';
import { messageOf, readFile, type Values } from '../core/api.ts';
import { can, run } from '../core/session.ts';
import type { Hint } from '../form/schema.ts';
import { Icon } from './icon.tsx';
import { showFailure } from './outcome.tsx';
import { Failure } from './states.tsx';

export const CSV_FORMAT: Hint = {
  label: 'Format',
  help: 'As your spreadsheet expects it.',
  source: [
    { value: 'de', label: 'German: semicolons, -1234,50' },
    { value: 'en', label: 'English: commas, -1234.50' },
  ],
};

interface FileDropProps {
  label: string;
  about: string;
  /** While a file is being sent: the share that has gone, from 0 to 1. */
  progress?: number;
  onFile: (file: File) => void;
}

export function FileDrop({ label, about, progress, onFile }: FileDropProps) {
  const [over, setOver] = useState(false);
  if (progress !== undefined) {
    return (
      <label class="drop">
        {progress < 1 ? 'Uploading…' : 'Reading…'}
        {progress < 1 ? <progress value={progress} /> : <progress key="waiting" />}
      </label>
    );
  }
  const take = (files?: FileList | null) => {
    if (files && files.length > 1) showFailure(label, 'Drop one file at a time.');
    else if (files?.[0]) onFile(files[0]);
  };
  return (
    <label
      class={over ? 'drop over' : 'drop'}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer?.files);
      }}
    >
      <Icon name="upload" />
      <strong>{label}</strong>
      <small>{about}</small>
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          currentTarget.value = '';
        }}
      />
    </label>
  );
}

interface UploadProps extends Pick<FileDropProps, 'label' | 'about'> {
  action: string;
  argsFor: (file: File) => Values;
  onDone: (answer: never) => void;
}

/** Sends a file to an action as soon as it is dropped. Hidden without the right. */
export function Upload({ action, argsFor, onDone, ...texts }: UploadProps) {
  const [progress, setProgress] = useState<number>();
  const [problem, setProblem] = useState<string>();
  if (!can(action)) return null;
  const send = async (file: File) => {
    setProblem(undefined);
    setProgress(0);
    try {
      onDone(await run<never>(action, file, { query: argsFor(file), onProgress: setProgress }));
    } catch (error) {
      setProblem(messageOf(error));
    }
    setProgress(undefined);
  };
  return (
    <>
      <FileDrop {...texts} progress={progress} onFile={(file) => void send(file)} />
      {problem && <Failure message={problem} />}
    </>
  );
}

/** Saves a file. Its type is never one that a browser would run, since its address has the console's origin. */
export function download(name: string, parts: BlobPart[]): void {
  const url = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Saves the file that an action answers with. */
export async function saveFile(action: string, args: Values): Promise<void> {
  const file = await readFile(action, args);
  download(file.name, [file]);
}
