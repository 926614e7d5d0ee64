// Giving an API a document, and what the last one changed.
import { useState } from 'preact/hooks';
import { post } from '../../core/api.ts';
import { moment, number } from '../../core/format.ts';
import { useQuery } from '../../core/query.ts';
import { Upload } from '../../ui/files.tsx';
import { Card, Facts, Notice } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { type Api, DOCUMENT_KINDS, type Imported, type Operation } from './api.ts';
import { operationTable } from './operations.tsx';

const MOST_OF_A_KIND = 25;

async function readChanges(apiId: number) {
  const read = (change: Operation['change']) =>
    post<{ items: Operation[]; total: number }>('list_api_operations', { apiId, change, limit: MOST_OF_A_KIND });
  const pages = await Promise.all([read('changed'), read('removed'), read('added')]);
  return { rows: pages.flatMap(({ items }) => items), total: pages.reduce((sum, { total }) => sum + total, 0) };
}

function Changes({ api }: { api: Api }) {
  const render = ({ rows, total }: { rows: Operation[]; total: number }) => (
    <>
      <Table rows={rows} {...operationTable(api.id, { withChange: true })} empty="It changed nothing." />
      {total > rows.length && (
        <Notice>For the other {number(total - rows.length)}, filter the operations by their change.</Notice>
      )}
    </>
  );
  return (
    <Card title="What the last document changed" about="A tool works as before until you update it.">
      <Facts
        facts={{
          Imported: moment(api.importedAt),
          Version: api.documentVersion,
          Usable: `${number(api.usable)} of ${number(api.operations)} operations`,
        }}
      />
      <Loaded query={useQuery(() => readChanges(api.id), api.id)}>{render}</Loaded>
    </Card>
  );
}

export function Document({ api }: { api: Api }) {
  const [tickReads, setTickReads] = useState(true);
  return (
    <>
      {!api.importedAt && (
        <label class="check">
          <input type="checkbox" checked={tickReads} onChange={() => setTickReads(!tickReads)} />
          Tick the operations that read
        </label>
      )}
      <Upload
        label={`Drop ${api.importedAt ? 'a newer' : 'its'} OpenAPI document here, or choose a file`}
        about={`${DOCUMENT_KINDS} ${api.importedAt ? 'It shows what changed, and enables nothing.' : ''}`}
        action="import_api_document"
        argsFor={() => ({ apiId: api.id, tickReads })}
        onDone={({ added, changed, removed }: Imported) =>
          toast(`${added} added, ${changed} changed, ${removed} removed`)
        }
      />
      {api.importedAt && <Changes api={api} />}
    </>
  );
}
