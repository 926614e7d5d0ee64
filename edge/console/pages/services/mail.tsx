import type { Values } from '../../core/api.ts';
import { useAction } from '../../core/query.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { showOnce } from '../../ui/copy.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.tsx';

const isOn = (draft: Values) => draft.channel !== 'none';
const isMailApi = (draft: Values) => draft.channel === 'mail_api';

const HINTS: Hints = {
  channel: {
    required: true,
    help: 'Where confirmations, reminders and offers to guests go.',
    source: [
      { value: 'none', label: 'None: send nothing' },
      { value: 'mail_api', label: 'A mail API, such as Resend' },
      { value: 'webhook', label: 'A webhook' },
    ],
  },
  url: { when: isOn },
  key: {
    when: isOn,
    input: 'password',
    help: 'Empty keeps the stored one, unless the URL changes. A new webhook gets a signing secret, shown once.',
  },
  from: { when: isMailApi, label: 'Sender', help: 'As in Trattoria <tables@example.com>.' },
  replyTo: { when: isMailApi },
  deduplicates: { when: isOn, label: 'The service ignores repeats' },
  retentionDays: { label: 'Days to keep messages', required: true },
};

function saved({ key }: { key?: string }): void {
  if (key) showOnce('The webhook’s signing secret', { Secret: key }, 'Copy it now. It is not shown again.');
  else toast('Saved');
}

export function Mail() {
  const render = (settings: Values) => {
    const test = isOn(settings) && (
      <ActionButton
        label="Test the connection"
        action="send_test_message"
        submit="Send a test message"
        onDone={() => toast('The service took the message')}
      />
    );
    return (
      <Card title="Mail and webhook" tools={test}>
        <ActionForm
          action="update_mail_settings"
          record={settings}
          only={Object.keys(HINTS)}
          hints={HINTS}
          onDone={saved}
        />
      </Card>
    );
  };
  return <Loaded query={useAction<Values>('get_mail_settings')}>{render}</Loaded>;
}
