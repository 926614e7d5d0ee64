import { readAll } from '../../core/api.ts';
import { moment, size } from '../../core/format.ts';
import { useQuery } from '../../core/query.ts';
import { href } from '../../core/router.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { DownloadButton } from '../../form/run-button.tsx';
import type { Hints } from '../../form/schema.ts';
import { Upload } from '../../ui/files.tsx';
import { Badge, Lines, Screen } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.tsx';
import { FILTER_HINTS, projectOf } from './parts.tsx';

interface Folder {
  id: number;
  name: string;
  folderId?: number;
  projectId?: number;
}

interface StoredFile extends Folder {
  size: number;
  isReceipt: boolean;
  createdAt: string;
}

function pathOf(folder: Folder, all: Folder[]): string {
  const parent = all.find(({ id }) => id === folder.folderId);
  return parent ? `${pathOf(parent, all)} › ${folder.name}` : folder.name;
}

function hintsFor(all: Folder[]): Hints {
  const source = all.map((folder) => ({ value: folder.id, label: pathOf(folder, all) }));
  source.sort((a, b) => a.label.localeCompare(b.label));
  return { folderId: { source, none: 'Top level', help: '' }, projectId: { none: 'None', help: '' } };
}

function Contents({ folder, all }: { folder?: Folder; all: Folder[] }) {
  const folderId = folder?.id;
  const parent = all.find(({ id }) => id === folder?.folderId);
  const args = folder ? { folderId } : { topLevel: true };
  const hints = hintsFor(all);
  const add = (
    <ActionButton label="Add folder" action="create_file_folder" fixed={{ folderId }} hints={hints} submit="Add" />
  );
  return (
    <Screen
      title={folder?.name ?? 'Files'}
      about="AI clients see names and sizes, never contents."
      parent={folder && (parent ? [`files/${parent.id}`, parent.name] : ['files', 'Files'])}
      tools={add}
    >
      <Upload
        label="Drop a file here, or choose one"
        about="Up to 10 MB."
        action="upload_file"
        argsFor={({ name }) => ({ name, folderId })}
        onDone={({ name }: StoredFile) => toast(`Stored ${name}`)}
      />
      {all.some((each) => each.folderId === folderId) && (
        <RecordTable<Folder>
          title="Folders"
          noun="folder"
          list="list_file_folders"
          args={args}
          columns={{
            Name: (row) => (
              <Lines below={projectOf(row)}>
                <a href={href('files', row.id)}>{row.name}</a>
              </Lines>
            ),
          }}
          edit={{ action: 'update_file_folder', hints }}
          remove={{ action: 'delete_file_folder', text: ({ name }) => `“${name}” is deleted, if it is empty.` }}
          empty="No folders here."
        />
      )}
      <RecordTable<StoredFile>
        title="Files"
        list="list_files"
        args={args}
        filters={{ only: ['query'], hints: FILTER_HINTS }}
        columns={{
          Name: (row) => (
            <Lines below={projectOf(row)}>
              {row.name} {row.isReceipt && <Badge>Receipt</Badge>}
            </Lines>
          ),
          Added: (row) => <time>{moment(row.createdAt)}</time>,
          Size: (row) => <span class="unbroken">{size(row.size)}</span>,
        }}
        numeric={['Size']}
        actions={(row) => (
          <>
            <DownloadButton action="download_file" id={row.id} />
            {!row.isReceipt && (
              <>
                <ActionButton label="Edit" title="Rename or move" action="update_file" record={row} hints={hints} />
                <ActionButton
                  label="Delete"
                  title="Delete file"
                  action="delete_file"
                  fixed={{ id: row.id }}
                  text={`“${row.name}” is deleted for good.`}
                />
              </>
            )}
          </>
        )}
        empty="No files here."
      />
    </Screen>
  );
}

export function Files({ path: [id] }: { path: string[] }) {
  const render = (all: Folder[]) => {
    const folder = all.find((each) => String(each.id) === id);
    if (id && !folder) return <Screen title="There is no such folder" parent={['files', 'Files']} />;
    return <Contents key={id} folder={folder} all={all} />;
  };
  return <Loaded query={useQuery(() => readAll<Folder>('list_file_folders'), '')}>{render}</Loaded>;
}
