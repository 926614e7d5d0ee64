#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "shared/text/utf8.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/ledger/edit.hpp"
#include "worker/packs/banking/ledger/segments.hpp"
#include "worker/packs/banking/rules/categoriser.hpp"
#include "worker/packs/banking/tools/tools.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::banking {
namespace {

constexpr std::string_view categories_write = "categories:write";

// Offers the keys of each hit in these segments to `change`, newest first, and returns how many it changed.
std::int64_t recategorise(Store& store, const TransactionQuery& query, std::span<const std::uint32_t> segments,
                          const std::function<void(Place, Keys&)>& change, bool dry_run = false) {
  std::optional<LedgerEdit> edit;
  std::int64_t changed = 0;
  for (const std::uint32_t segment : segments) {
    KeyBlock block = *query.ledger().keys(segment);
    bool differs = false;
    for_each_in(query, segment, [&](Place place, const Keys& before) {
      Keys& keys = block.rows[place.row];
      change(place, keys);
      changed += keys.category != before.category ? 1 : 0;
      differs |= keys.category != before.category || keys.chooser != before.chooser;
    });
    if (differs && !dry_run) (edit ? *edit : edit.emplace(store)).replace_keys(segment, block);
  }
  if (edit) edit->publish();
  return changed;
}

struct Changed {
  std::int64_t changed = 0;

  static constexpr Field fields[]{computed<&Changed::changed>("changed")};
};

struct CreateCategory : Category {
  using Base = Category;

  static constexpr About about{.name = "create_category",
                               .summary = "Add a category, or with parentId a subcategory.",
                               .scope = categories_write,
                               .effect = Effect::create};

  Result<Category> run(Call& call) const { return add_category(call, *this); }
};

struct DeleteCategory : RecordId {
  using Base = RecordId;
  std::optional<Id> replacement;
  bool uncategorise = false;

  static constexpr About about{
      .name = "delete_category",
      .summary = "Delete a category without subcategories. If it is in use, say what becomes of its transactions.",
      .scope = categories_write,
      .effect = Effect::remove};
  static constexpr Field fields[]{
      field<&DeleteCategory::replacement>("replacementId", "The category that takes over its transactions and rules."),
      field<&DeleteCategory::uncategorise>("uncategorise",
                                           "Leave its transactions without one, and delete its rules.")};

  Result<> check(Call& call, const Category& category) const {
    if (replacement && (uncategorise || replacement == id)) {
      return fail(Code::invalid, "replacementId: give another category, or uncategorise, and not both");
    }
    if (replacement) TRY(load_record<Category>(call, *replacement, "replacementId"));
    if (Table<Category>(call.store).where("parentId", id).empty()) return {};
    return fail(Code::conflict, "id: ", quote(category.name), " has subcategories; move or delete them first");
  }

  Result<Changed> run(Call& call) const {
    const auto category = TRY(load_record<Category>(call, id));
    TRY(check(call, category));
    // Whichever accounts the caller sees, no transaction may keep the id.
    const Caller everyone{.bank_accounts = Selection<Id>::everything()};
    const auto query = TRY(TransactionQuery::open({call, everyone}, {.category = Reference{concat(id)}}));
    const bool decided = replacement || uncategorise;
    const auto move = [&](Place, Keys& keys) {
      keys.category = static_cast<std::uint16_t>(replacement.value_or(0));
      if (!replacement) keys.chooser = Chooser::rules;
    };
    const auto changed = recategorise(call.store, query, segments_of(query), move, !decided);

    const Table<CategoryRule> table(call.store);
    auto rules = table.list();
    std::erase_if(rules, [&](const CategoryRule& rule) { return rule.category_id != id; });
    if (!decided && (changed > 0 || !rules.empty())) {
      return fail(Code::conflict, "id: ", quote(category.name), " is in use (transactions: ", changed,
                  ", rules: ", rules.size(), "); give replacementId, or uncategorise");
    }
    for (CategoryRule& rule : rules) {
      if (replacement) {
        rule.category_id = *replacement;
        TRY(table.save(rule));
      } else {
        table.erase(rule.id);
      }
    }
    Table<Category>(call.store).erase(id);
    return Changed{changed};
  }
};

struct ChosenTransactions {
  std::vector<Id> ids;

  static constexpr Field fields[]{
      field<&ChosenTransactions::ids>("transactionIds", "Which transactions.", {.required = true, .min = 1})};

  Result<Changed> change_each(Call& call, const std::function<void(Place, Keys&)>& change) const {
    std::set<Id> left(ids.begin(), ids.end());
    const auto change_chosen = [&](Place place, Keys& keys) {
      if (left.erase(keys.id()) > 0) change(place, keys);
    };
    const auto query = TRY(TransactionQuery::open(call, {}));
    std::vector<std::uint32_t> segments;
    for (const Id id : left) {
      const auto place = query.ledger().find(id);
      if (place && (segments.empty() || segments.back() != place->segment)) segments.push_back(place->segment);
    }
    const auto changed = recategorise(call.store, query, segments, change_chosen);
    if (!left.empty()) return no_such_record("transactionIds", "transaction", *left.begin());
    return Changed{changed};
  }
};

struct SetTransactionCategory : ChosenTransactions {
  using Base = ChosenTransactions;
  std::optional<Reference> category;

  static constexpr About about{.name = "set_transaction_category",
                               .summary = "Choose the category of transactions by hand. Rules never overwrite it.",
                               .scope = "transactions:write",
                               .effect = Effect::update};
  static constexpr Field fields[]{
      field<&SetTransactionCategory::category>("category", "Its id or exact name. Without it, they have none.")};

  Result<Changed> run(Call& call) const {
    const Id chosen = category ? TRY(find_category(call.store, *category, "category")).id : 0;
    return change_each(call, [chosen](Place, Keys& keys) {
      keys.category = static_cast<std::uint16_t>(chosen);
      keys.chooser = Chooser::person;
    });
  }
};

struct ResetTransactionCategory : ChosenTransactions {
  using Base = ChosenTransactions;

  static constexpr About about{.name = "reset_transaction_category",
                               .summary = "Forget a category that was chosen by hand, and let the rules choose.",
                               .scope = "transactions:write",
                               .effect = Effect::update};

  Result<Changed> run(Call& call) const {
    const Ledger ledger(call.store);
    Categoriser categoriser(call.store);
    return change_each(call, [&](Place place, Keys& keys) {
      if (keys.chooser == Chooser::person) keys.chooser = Chooser::rules;
      const auto view = ledger.at(place);
      categoriser.apply(keys, view.party, view.details.purpose);
    });
  }
};

struct ListCategoryRules {
  static constexpr About about{.name = "list_category_rules",
                               .summary = "List all category rules, in the order in which they are tried.",
                               .scope = "categories:read",
                               .effect = Effect::read};

  static Result<Page<CategoryRule>> run(Call& call) { return Page{ordered_rules(call.store)}; }
};

// The transactions that go from one category to another; none is left out.
struct Move {
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::int64_t count = 0;
  std::vector<Id> examples;

  static constexpr std::size_t most_examples = 5;
  static constexpr Field fields[]{computed<&Move::from>("from"), computed<&Move::to>("to"),
                                  computed<&Move::count>("count"), computed<&Move::examples>("exampleIds")};
};

struct Moves : Changed {
  using Base = Changed;
  std::vector<Move> moves;

  static constexpr Field fields[]{computed<&Moves::moves>("moves")};
};

struct ApplyCategoryRules : TransactionFilter {
  using Base = TransactionFilter;
  bool dry_run = false;

  static constexpr About about{.name = "apply_category_rules",
                               .summary =
                                   "Apply the rules to stored transactions. Categories that were chosen by hand stay. "
                                   "One that a rule gave goes if no rule fits any more.",
                               .scope = "transactions:write",
                               .effect = Effect::update};
  static constexpr Field fields[]{field<&ApplyCategoryRules::dry_run>("dryRun", "Only say what would change.")};

  Result<Moves> run(Call& call) const {
    const auto query = TRY(TransactionQuery::open(call, *this));
    Categoriser categoriser(call.store);
    std::map<std::pair<Id, Id>, Move> moves;
    const auto apply = [&](Place place, Keys& keys) {
      const auto view = query.ledger().at(place);
      categoriser.apply(keys, view.party, view.details.purpose);
      if (keys.category == view.keys.category) return;
      Move& move = moves[{view.keys.category, keys.category}];
      if (std::cmp_less(move.count++, Move::most_examples)) move.examples.push_back(keys.id());
    };
    Moves result{{recategorise(call.store, query, segments_of(query), apply, dry_run)}};
    for (auto& [ids, move] : moves) {
      move.from = category_name(call.store, ids.first);
      move.to = category_name(call.store, ids.second);
      result.moves.push_back(std::move(move));
    }
    return result;
  }
};

constexpr Tool actions[]{
    tool<CreateCategory>(),
    update_tool<Category>("update_category", categories_write,
                          "Rename a category, or move it. To make it a top-level one, clear parentId."),
    tool<DeleteCategory>(),
    tool<SetTransactionCategory>(),
    tool<ResetTransactionCategory>(),
    tool<ListCategoryRules>(),
    create_tool<CategoryRule>("create_category_rule", categories_write,
                              "Add a rule for all later imports. For stored transactions, call apply_category_rules."),
    update_tool<CategoryRule>("update_category_rule", categories_write, "Change a rule, or its place in the order."),
    delete_tool<CategoryRule>("delete_category_rule", categories_write, "Delete a rule."),
    tool<ApplyCategoryRules>(),
};

}  // namespace

std::span<const Tool> category_actions() { return actions; }

}  // namespace portico::banking
