import { useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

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
    if (files?.[0]) onFile(files[0]);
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

/** Saves a file. Its type is never one that a browser would run, since its address has the console's origin. */
export function download(name: string, parts: BlobPart[]): void {
  const url = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
