// A statement's way in: drop it, mend what the preview asks for, import it.
import { useState } from 'preact/hooks';
import { messageOf, post, type RequestOptions } from '../../core/api.ts';
import { capitalised, counted, day, money, number } from '../../core/format.ts';
import { run, schemaOf } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { Choice } from '../../form/pickers.tsx';
import { SchemaForm } from '../../form/schema-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { optionsOf } from '../../form/sources.ts';
import { FileDrop } from '../../ui/files.tsx';
import { Badge, Card, Facts, Lines, Notice } from '../../ui/layout.tsx';
import { Warnings } from '../../ui/outcome.tsx';
import { Failure } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { Amount } from './parts.tsx';

interface Preview {
  added: number;
  duplicates: number;
  skipped: number;
  sums: { currency: string; sum: number }[];
  warnings: string[];
  accounts: { id?: number; name: string }[];
  rows: {
    duplicate: boolean;
    bookingDate: string;
    amount: number;
    currency: string;
    counterpart: string;
    purpose: string;
    category?: string;
  }[];
}

interface Upload {
  file: File;
  /** The arguments that the user has given so far. */
  query?: Record<string, string>;
  preview?: Preview;
  problem?: string;
}

interface RetryProps {
  upload: Upload;
  retry: (upload: Upload) => Promise<void>;
}

const MAPPING_ACTION = 'create_csv_mapping';
const forPeople = (message: string) => message.replace(MAPPING_ACTION, 'a column mapping');

/** The error for an unknown layout quotes the file's columns, which the mapping's fields then offer. */
function columnHints(problem: string): Hints {
  const quoted = /columns .*?: "(.*)"\./s.exec(problem)?.[1]?.split('", "') ?? [];
  if (quoted.length === 0 || quoted.some((column) => column.endsWith('…'))) return {};
  const source = optionsOf([...new Set(quoted)].filter(Boolean));
  const fields = Object.entries(schemaOf(MAPPING_ACTION).properties ?? {});
  const columns = fields.filter(([, field]) => field.description?.startsWith('Column '));
  return Object.fromEntries(columns.map(([name]) => [name, { source }]));
}

function Summary({ preview }: { preview: Preview }) {
  return (
    <>
      <Facts
        facts={{
          Accounts: preview.accounts.map(({ id, name }) => (id ? name : `${name} (new)`)).join(', '),
          New: number(preview.added),
          'Already there': number(preview.duplicates),
          'Not booked yet': preview.skipped > 0 && number(preview.skipped),
          Sum: preview.sums.map(({ sum, currency }) => money(sum, currency)).join(', '),
        }}
      />
      <Warnings warnings={preview.warnings.map(forPeople)} />
      <Table
        rows={preview.rows}
        columns={{
          Date: (row) => <time>{day(row.bookingDate)}</time>,
          Payment: (row) => <Lines below={row.purpose}>{row.counterpart}</Lines>,
          Category: (row) => (row.duplicate ? <Badge>Already there</Badge> : row.category),
          Amount: (row) => <Amount {...row} />,
        }}
        numeric={['Amount']}
        empty="The file has no booked transactions."
      />
    </>
  );
}

function Obstacle({ upload, retry }: RetryProps) {
  const { file, query, problem = '' } = upload;
  if (problem.startsWith('account: ')) {
    return (
      <SchemaForm
        schema={schemaOf('preview_statement')}
        only={['account']}
        hints={{
          account: { required: true, help: 'The name or IBAN of one of your accounts, or a name for a new one.' },
        }}
        submit="Preview"
        onSubmit={({ account }) => retry({ file, query: { ...query, account: String(account) } })}
      >
        <Notice tone="warn">{capitalised(problem.slice('account: '.length))}</Notice>
      </SchemaForm>
    );
  }
  return (
    <>
      <Failure message={forPeople(problem)} />
      {problem.includes(MAPPING_ACTION) && (
        <div class="buttons">
          <ActionButton
            primary
            label="Map the columns"
            action={MAPPING_ACTION}
            text="Portico remembers this for every file that has these columns."
            initial={{ name: file.name.slice(0, 80) }}
            hints={columnHints(problem)}
            submit="Save and preview"
            onDone={() => void retry(upload)}
          />
        </div>
      )}
    </>
  );
}

function Encoding({ upload: { file, query }, retry }: RetryProps) {
  const encodings = schemaOf('preview_statement').properties?.encoding?.enum;
  return (
    encodings && (
      <details open={Boolean(query?.encoding)}>
        <summary>Are some letters wrong?</summary>
        <div class="inline">
          <Choice
            label="Encoding"
            source={optionsOf(encodings)}
            none="Detect it"
            value={query?.encoding}
            onChange={(encoding) => void retry({ file, query: { ...query, encoding } })}
          />
        </div>
      </details>
    )
  );
}

export function StatementUpload() {
  const [upload, setUpload] = useState<Upload>();
  const [progress, setProgress] = useState<number>();

  /** `work` sends the file, and returns what is to be shown next. */
  const attempt = async ({ file, query }: Upload, work: (options: RequestOptions) => Promise<Upload | undefined>) => {
    setProgress(0);
    const outcome = work({ query, onProgress: setProgress });
    setUpload(await outcome.catch((error: unknown) => ({ file, query, problem: messageOf(error) })));
    setProgress(undefined);
  };
  const preview = ({ file, query }: Upload) =>
    attempt({ file, query }, async (options) => ({
      file,
      query,
      preview: await post<Preview>('preview_statement', file, options),
    }));
  const commit = (previewed: Upload) =>
    attempt(previewed, async (options) => {
      const { added } = await run<Preview>('import_statement', previewed.file, options);
      toast(`Imported ${counted(added, 'transaction')}`);
      return undefined;
    });

  if (!upload || progress !== undefined) {
    return (
      <FileDrop
        label="Drop a statement here, or choose a file"
        about="CAMT, MT940, CSV, OFX or a zip of them. You see a preview before anything is stored."
        progress={progress}
        onFile={(file) => void preview({ file })}
      />
    );
  }
  const buttons = (
    <>
      {upload.preview && (
        <button type="button" class="primary" onClick={() => void commit(upload)}>
          Import {counted(upload.preview.added, 'transaction')}
        </button>
      )}
      <button type="button" onClick={() => setUpload(undefined)}>
        Cancel
      </button>
    </>
  );
  return (
    <Card title={upload.file.name} about="Nothing is stored yet." tools={buttons}>
      {upload.preview ? <Summary preview={upload.preview} /> : <Obstacle upload={upload} retry={preview} />}
      <Encoding upload={upload} retry={preview} />
    </Card>
  );
}
