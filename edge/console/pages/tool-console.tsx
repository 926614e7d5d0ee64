import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { readPage, type Values } from '../core/api.ts';
import { refresh, useQuery } from '../core/query.ts';
import { href } from '../core/router.ts';
import { actionNamed, can } from '../core/session.ts';
import { Choice } from '../form/pickers.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { FieldSources, SOURCE_BY_FIELD } from '../form/sources.ts';
import { Copyable } from '../ui/copy.tsx';
import { Card, Notice, Screen } from '../ui/layout.tsx';
import { Empty, Loaded, referenceIn } from '../ui/states.tsx';
import {
  type Endpoint,
  EndpointChoice,
  type ListedTool,
  listTools,
  type McpAnswer,
  tryEndpoint,
} from './endpoints.tsx';
import { type AuditEntry, AuditRow, Refusal } from './logs.tsx';

type Answer = McpAnswer<{ content: { text?: string }[]; isError?: boolean }>;

interface Trial {
  answer: Answer;
  /** Missing for a user who may not read the logs. */
  rows?: AuditEntry[];
}

const writes = (tool: ListedTool) => !tool.annotations?.readOnlyHint;
const problemOf = ({ result, error }: Answer) => (result?.isError ? result.content[0]?.text : error?.message);

function readable(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

async function auditRows(tool: string): Promise<AuditEntry[] | undefined> {
  if (!can('list_audit_entries')) return undefined;
  const { items } = await readPage<AuditEntry>('list_audit_entries', { limit: 200 });
  return items.filter((row) => row.client === 'tool console' && row.tool === tool).slice(0, 1);
}

function Outcome({ answer, rows }: Trial) {
  const reference = referenceIn(answer.error?.message ?? '');
  const text = answer.result?.content.map((block) => block.text ?? '').join('\n');
  return (
    <>
      <Card title="Result">
        {text && <Copyable label="What the model reads" text={readable(text)} />}
        <details open={!text}>
          <summary>Raw answer</summary>
          <Copyable label="JSON-RPC response" text={JSON.stringify(answer, null, 2)} />
        </details>
      </Card>
      <Card title={reference ? 'Security log' : 'Audit row'}>
        {!rows && <p>Your rights do not include the logs.</p>}
        {rows && reference && <Refusal reference={reference} />}
        {!reference && rows?.map((row) => <AuditRow key={row.id} {...row} />)}
      </Card>
    </>
  );
}

function Runner({ endpoint, tool }: { endpoint: Endpoint; tool: ListedTool }) {
  const [trial, setTrial] = useState<Trial>();
  const outcome = useRef<HTMLDivElement>(null);
  // A long form has scrolled the result out of sight. After a failure, though, the form is what to look at.
  useEffect(() => {
    if (trial && !problemOf(trial.answer)) outcome.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [trial]);
  const call = async (args: Values) => {
    setTrial(undefined);
    const answer: Answer = await tryEndpoint(endpoint, 'tools/call', { name: tool.name, arguments: args });
    setTrial({ answer, rows: await auditRows(tool.name) });
    if (writes(tool)) refresh();
    const problem = problemOf(answer);
    if (problem) throw new Error(problem);
  };
  // An own API's `userId` is not one of Portico's.
  const sources = actionNamed(tool.name)?.pack === 'api' ? {} : SOURCE_BY_FIELD;
  return (
    <div class="columns">
      <Card title={tool.name} about={tool.description}>
        <FieldSources value={sources}>
          {' '}
          <SchemaForm schema={tool.inputSchema} submit="Run" danger={writes(tool)} onSubmit={call}>
            {writes(tool) && <Notice tone="warn">This tool writes, and what it does here is real.</Notice>}
          </SchemaForm>
        </FieldSources>
      </Card>
      <div class="stack" ref={outcome}>
        {trial ? (
          <Outcome {...trial} />
        ) : (
          <Card>
            <Empty>Run the tool to see its result and its audit row.</Empty>
          </Card>
        )}
      </div>
    </div>
  );
}

function Tools({ endpoint, control }: { endpoint: Endpoint; control: ComponentChildren }) {
  const [name, setName] = useState('');
  const listed = useQuery(() => listTools(endpoint), endpoint.id);
  const tool = listed.data?.find((each) => each.name === name) ?? listed.data?.[0];
  const source = listed.data?.map((each) => ({
    value: each.name,
    label: each.name,
    group: writes(each) ? 'Writing' : 'Reading',
  }));
  const why = <a href={href('why', endpoint.id)}>Why is a tool missing?</a>;
  return (
    <>
      <Card>
        <div class="inline">
          {control}
          {source && tool && <Choice label="Tool" source={source} value={tool.name} onChange={setName} />}
        </div>
        <Loaded query={listed}>
          {() => (tool ? <small>{why}</small> : <Empty>This door offers you no tools. {why}</Empty>)}
        </Loaded>
      </Card>
      {tool && <Runner key={`${endpoint.id} ${tool.name}`} endpoint={endpoint} tool={tool} />}
    </>
  );
}

export function ToolConsole() {
  return (
    <Screen title="Tool console" about="Run one tool with your rights, by the same path as a client.">
      <Notice tone="warn">Writes are real: a test booking is a real booking.</Notice>
      <EndpointChoice>{(endpoint, control) => <Tools endpoint={endpoint} control={control} />}</EndpointChoice>
    </Screen>
  );
}
