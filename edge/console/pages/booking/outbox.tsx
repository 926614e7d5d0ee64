import { counted, moment, words } from '../../core/format.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { Lines, Screen, Status } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { toast } from '../../ui/toast.tsx';

interface Message {
  id: number;
  kind: string;
  state: string;
  recipient: string;
  subject: string;
  dueAt: string;
  attempts: number;
  lastError?: string;
}

const TONES = { sent: 'good', failed: 'bad', unknown: 'warn' } as const;

function Retry({ id, state, recipient }: Message) {
  if (state === 'sent' || state === 'withdrawn') return null;
  return (
    <ActionButton
      label="Send now"
      action="retry_message"
      fixed={{ id }}
      text={state === 'unknown' ? `It may have arrived, so ${recipient} may get it twice.` : `It goes to ${recipient}.`}
      onDone={() => toast('It is on its way')}
    />
  );
}

export function Outbox() {
  const erase = (
    <ActionButton
      label="Erase messages"
      action="erase_messages"
      text="All messages to one address are erased, sent or not."
      onDone={({ erased }: { erased: number }) => toast(`Erased ${counted(erased, 'message')}`)}
    />
  );
  return (
    <Screen
      title="Outbox"
      about="Confirmations, reminders and offers to guests. Their texts are never shown."
      tools={erase}
    >
      <RecordTable<Message>
        list="list_messages"
        filters={{ only: ['state'], hints: { state: { none: 'All' } } }}
        columns={{
          Due: (row) => (
            <Lines below={words(row.kind)}>
              <time>{moment(row.dueAt)}</time>
            </Lines>
          ),
          Message: (row) => <Lines below={row.subject}>{row.recipient}</Lines>,
          State: (row) => (
            <Lines below={row.lastError && `${counted(row.attempts, 'attempt')}: ${row.lastError}`}>
              <Status value={row.state} tones={TONES} />
            </Lines>
          ),
        }}
        actions={(row) => <Retry {...row} />}
        empty={
          <>
            No messages match. None are written without a mail service.{' '}
            {can('get_mail_settings') && <a href={href('services', 'mail')}>Open mail settings</a>}
          </>
        }
      />
    </Screen>
  );
}
