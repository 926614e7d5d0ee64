import { moment } from '../../core/format.ts';
import { DownloadButton } from '../../form/run-button.tsx';
import { Badge, Lines, Screen } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { FILTER_HINTS } from './parts.tsx';

interface Draft {
  id: number;
  to: string;
  subject: string;
  body: string;
  label: string;
  createdAt: string;
}

const LONGEST_EXCERPT = 140;
const excerptOf = (text: string) => (text.length > LONGEST_EXCERPT ? `${text.slice(0, LONGEST_EXCERPT)}…` : text);

export function Drafts() {
  return (
    <Screen
      title="CRM drafts"
      about="Portico sends none. Check a draft, download it, and send it from your mail program."
    >
      <RecordTable<Draft>
        noun="draft"
        list="list_crm_email_drafts"
        filters={{ only: ['query'], hints: FILTER_HINTS }}
        columns={{
          To: (row) => <Lines below={<time>{moment(row.createdAt)}</time>}>{row.to || 'No recipient yet'}</Lines>,
          Draft: (row) => (
            <Lines below={excerptOf(row.body)}>
              {row.subject} <Badge>{row.label}</Badge>
            </Lines>
          ),
        }}
        actions={({ id }) => <DownloadButton label="Download .eml" action="download_crm_email_draft" id={id} />}
        edit={{ action: 'update_crm_email_draft', wide: true, only: ['to', 'subject', 'body'] }}
        remove={{ action: 'delete_crm_email_draft', text: ({ subject }) => `“${subject}” is deleted.` }}
        empty="No drafts match. Ask your AI client to prepare one for a lead."
      />
    </Screen>
  );
}
