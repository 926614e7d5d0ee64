import { counted, number } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { can } from '../../core/session.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { accounts, NameOf, type Source } from '../../form/sources.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { Card, Facts, Screen, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { categories, type Category, topLevel } from './parts.tsx';

interface Rule {
  id: number;
  categoryId: number;
  priority: number;
  counterpartNames: string[];
  purposeWords: string[];
  typeWords: string[];
  counterpartIban?: string;
  direction?: string;
  minAmount?: number;
  maxAmount?: number;
  accountId?: number;
}

interface Moves {
  changed: number;
  moves: { from?: string; to?: string; count: number }[];
}

const parents: Source = {
  action: 'get_categories',
  toOptions: (all: Category[]) => topLevel(all).map(({ id, name }) => ({ value: id, label: name })),
};

const CATEGORY_HINTS: Hints = { parentId: { source: parents, none: 'None: top level', help: '' } };
const RULE_HINTS: Hints = {
  categoryId: { source: categories },
  accountId: { none: 'Any' },
  direction: { none: 'Both' },
};

type Placed = Category & { parentId?: number };

const inOrder = (all: Category[]): Placed[] =>
  topLevel(all).flatMap((parent) => [
    parent,
    ...(parent.children ?? []).map((child) => ({ ...child, parentId: parent.id })),
  ]);

function CategoryActions({ category }: { category: Placed }) {
  return (
    <>
      <ActionButton
        label="Edit"
        title="Edit category"
        action="update_category"
        record={category}
        hints={CATEGORY_HINTS}
      />
      <ActionButton
        label="Delete"
        title="Delete category"
        action="delete_category"
        fixed={{ id: category.id }}
        text={`If “${category.name}” is in use, say what becomes of its transactions and rules.`}
        hints={{ replacementId: { source: categories, none: 'None', when: (draft) => !draft.uncategorise } }}
      />
    </>
  );
}

function CategoryList() {
  const add = <ActionButton primary label="Add category" action="create_category" hints={CATEGORY_HINTS} />;
  const render = (all: Category[]) => (
    <Table
      rows={inOrder(all)}
      columns={{ Name: ({ name, parentId }) => (parentId ? <span class="indented">{name}</span> : <b>{name}</b>) }}
      actions={(category) => <CategoryActions category={category} />}
      empty="There are no categories."
    />
  );
  return (
    <Card title="Categories" tools={add}>
      <Loaded query={useAction<Category[]>('get_categories')}>{render}</Loaded>
    </Card>
  );
}

function Reapply({ close }: { close: () => void }) {
  const render = ({ changed, moves }: Moves) => (
    <>
      <Table
        rows={moves}
        columns={{
          From: ({ from }) => from ?? 'None',
          To: ({ to }) => to ?? 'None',
          Transactions: ({ count }) => number(count),
        }}
        numeric={['Transactions']}
        empty="The rules would change nothing."
      />
      {changed > 0 && (
        <ActionForm
          action="apply_category_rules"
          only={[]}
          submit={`Change ${counted(changed, 'transaction')}`}
          onDone={(done: Moves) => toast(`Changed ${counted(done.changed, 'transaction')}`)}
          onClose={close}
        />
      )}
    </>
  );
  return <Loaded query={useAction<Moves>('apply_category_rules', { dryRun: true })}>{render}</Loaded>;
}

function Conditions(rule: Rule) {
  return (
    <Facts
      facts={{
        Name: rule.counterpartNames.join(', '),
        Purpose: rule.purposeWords.join(', '),
        'Booking text': rule.typeWords.join(', '),
        IBAN: rule.counterpartIban,
        Direction: rule.direction,
        'At least': rule.minAmount,
        'At most': rule.maxAmount,
        Account: rule.accountId !== undefined && <NameOf source={accounts} id={rule.accountId} />,
      }}
    />
  );
}

function Rules() {
  const reapply = () => openDialog('Apply the rules to stored transactions', (close) => <Reapply close={close} />);
  return (
    <RecordTable<Rule>
      title="Rules"
      about="They categorise each import. The first that fits wins."
      noun="rule"
      list="list_category_rules"
      columns={{
        Category: ({ categoryId }) => <NameOf source={categories} id={categoryId} />,
        When: (rule) => <Conditions {...rule} />,
        Priority: ({ priority }) => priority,
      }}
      numeric={['Priority']}
      empty="There are no rules."
      tools={
        can('apply_category_rules') && (
          <button type="button" onClick={reapply}>
            Apply to stored transactions
          </button>
        )
      }
      create={{ action: 'create_category_rule', hints: RULE_HINTS }}
      edit={{ action: 'update_category_rule', hints: RULE_HINTS }}
      remove={{
        action: 'delete_category_rule',
        text: () => 'Transactions keep their category until you apply the rules.',
      }}
    />
  );
}

export function Categories({ path: [tab] }: { path: string[] }) {
  const tabs = [
    { path: 'all', title: 'Categories', show: () => <CategoryList /> },
    { path: 'rules', title: 'Rules', show: () => <Rules /> },
  ];
  return (
    <Screen title="Categories and rules">
      <Tabs base="categories" current={tab} tabs={tabs} />
    </Screen>
  );
}
