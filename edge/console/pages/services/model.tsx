import { number } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import { RunButton } from '../../form/run-button.tsx';
import type { Hints } from '../../form/schema.ts';
import { optionsOf } from '../../form/sources.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { showOutcome } from '../../ui/outcome.tsx';
import { Loaded } from '../../ui/states.tsx';

interface Settings {
  baseUrl: string;
  hasKey: boolean;
  dailyTokens: number;
  lengthParameter?: string;
  spent: { total: number; byVisitors: number };
}

const hintsFor = ({ hasKey, lengthParameter }: Settings): Hints => ({
  baseUrl: { required: true },
  apiKey: {
    input: 'password',
    help: hasKey ? 'Empty keeps the stored one, unless the base URL changes.' : 'If the API takes one.',
  },
  chatModel: {},
  embeddingModel: { help: 'For search by meaning. With one, the start of every article and task goes to the service.' },
  dailyTokens: { required: true },
  visitorPercent: { label: 'Percent for the widget’s chat', required: true },
  lengthParameter: {
    source: optionsOf(['max_tokens', 'max_completion_tokens']),
    none: 'By the base URL',
    required: lengthParameter !== undefined,
  },
});

function tested({ answer, dimensions }: { answer?: string; dimensions?: number }): void {
  showOutcome('The model works', <Facts facts={{ 'Its answer': answer, 'Size of its vectors': dimensions }} />);
}

export function Model() {
  const render = (settings: Settings) => {
    const { baseUrl, spent, dailyTokens } = settings;
    const hints = hintsFor(settings);
    const tools = baseUrl && (
      <>
        <RunButton label="Test the connection" action="test_model" onDone={tested} />
        <ActionButton label="Disconnect" action="disconnect_model" text="Its address, key and settings are deleted." />
      </>
    );
    const about = baseUrl
      ? `${number(spent.total)} of ${number(dailyTokens)} tokens used today, ${number(spent.byVisitors)} by visitors.`
      : 'Without one, the widget has no chat, drafts come from templates, and search goes by words.';
    return (
      <Card title="Language model" about={about} tools={tools}>
        <ActionForm action="update_model_settings" record={settings} only={Object.keys(hints)} hints={hints} />
      </Card>
    );
  };
  return <Loaded query={useAction<Settings>('get_model_settings')}>{render}</Loaded>;
}
