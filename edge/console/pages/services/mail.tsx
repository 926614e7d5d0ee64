import { useState } from 'preact/hooks';
import { useAction } from '../../core/query.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import { Choice } from '../../form/pickers.tsx';
import type { Hints } from '../../form/schema.ts';
import { showOnce } from '../../ui/copy.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.tsx';

const CHANNELS = [
  { value: 'none', label: 'None: send nothing' },
  { value: 'mail_api', label: 'A mail API, such as Resend' },
  { value: 'webhook', label: 'A webhook' },
];

const KEPT = 'Empty keeps the stored one, unless the channel or URL changes.';
const deduplicates = { label: 'The service ignores repeats' };
const retentionDays = { label: 'Days to keep messages', required: true };

const FIELDS: Record<string, Hints> = {
  none: { retentionDays },
  mail_api: {
    url: { help: 'Empty is https://api.resend.com.' },
    key: { input: 'password', help: `The API key. ${KEPT}` },
    from: { label: 'Sender', required: true, help: 'As in Trattoria <tables@example.com>.' },
    replyTo: {},
    deduplicates,
    retentionDays,
  },
  webhook: {
    url: { required: true, help: 'Each message is posted there, signed as a Standard Webhook.' },
    key: { input: 'password', help: `The signing secret. ${KEPT} Then you get a new one.` },
    deduplicates,
    retentionDays,
  },
};

function saved({ key }: { key?: string }): void {
  if (key) showOnce('The webhook’s signing secret', { Secret: key }, 'Copy it now. It is not shown again.');
  else toast('Saved');
}

function Settings({ stored }: { stored: { channel: string } }) {
  const [channel, setChannel] = useState(stored.channel);
  const hints = FIELDS[channel] ?? {};
  const test = stored.channel !== 'none' && (
    <ActionButton
      label="Test the connection"
      action="send_test_message"
      submit="Send a test message"
      onDone={() => toast('The service took the message')}
    />
  );
  return (
    <Card title="Mail and webhook" about="Where confirmations, reminders and offers to guests go." tools={test}>
      <div class="inline">
        <Choice label="Channel" source={CHANNELS} value={channel} onChange={setChannel} />
      </div>
      <ActionForm
        key={channel}
        action="update_mail_settings"
        record={channel === stored.channel ? stored : { ...stored, url: '' }}
        fixed={{ channel }}
        only={Object.keys(hints)}
        hints={hints}
        onDone={saved}
      />
    </Card>
  );
}

export function Mail() {
  return (
    <Loaded query={useAction<{ channel: string }>('get_mail_settings')}>
      {(stored) => <Settings stored={stored} />}
    </Loaded>
  );
}
