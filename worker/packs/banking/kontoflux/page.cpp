#include "worker/packs/banking/kontoflux/page.hpp"

#include <algorithm>

#include "shared/crypto.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/import/accounts.hpp"
#include "worker/packs/banking/import/intake.hpp"
#include "worker/packs/banking/kontoflux/links.hpp"
#include "worker/packs/banking/kontoflux/rows.hpp"

namespace portico::banking::kontoflux {
namespace {

std::optional<Id> ours(std::span<const IdPair> pairs, Id theirs) {
  const auto found = std::ranges::find(pairs, theirs, &IdPair::theirs);
  return found == pairs.end() ? std::nullopt : std::optional(found->ours);
}

class PageImport {
 public:
  PageImport(const Context& context, Connection& connection, ImportRecord record)
      : context_(context), store_(context.store), connection_(connection), record_(std::move(record)) {}

  Result<> run(const Progress& progress, std::span<const JsonView> rows) {
    for (auto position = progress.offset; const JsonView row : rows) {
      ++position;
      const auto id = read_id(row);
      const auto name = id ? concat("id ", *id) : concat("row ", position);
      connection_.report(concat(name_of(progress.list), ", ", name),
                         id.and_then([&](Id known) { return take(progress.list, known, row); }));
    }
    TRY(accounts_.save(record_));
    return told_.empty() ? Table<ImportRecord>(store_).save(record_) : write_transactions();
  }

 private:
  // A row that is new, or has changed.
  struct Told {
    Id theirs;
    std::uint64_t content;
    Transaction transaction;
  };

  Result<> take(List list, Id id, JsonView row) {
    if (list == List::accounts) return take_account(id, row);
    return list == List::categories ? take_category(row) : take_transaction(id, row);
  }

  Result<> take_account(Id theirs, JsonView row) {
    const auto account = TRY(read_account(row, std::chrono::floor<std::chrono::days>(store_.now())));
    auto id = ours(connection_.accounts, theirs);
    if (!id) {
      id = TRY(accounts_.resolve(account.named, account.currency));
      if (const auto twin = std::ranges::find(connection_.accounts, *id, &IdPair::ours);
          twin != connection_.accounts.end()) {
        return fail(Code::conflict, "it is the same account as id ", twin->theirs,
                    ", and would double its payments; if it replaces that one, connect again with startOver");
      }
      connection_.accounts.push_back({theirs, *id});
    }
    if (account.balance) accounts_.note_live_balance(TRY(in_currency(*id, account.currency)), *account.balance);
    return {};
  }

  // Each currency of an account is an account of its own here.
  Result<Id> in_currency(Id id, Currency currency) {
    const Account& account = accounts_[id];
    if (account.currency == currency.code()) return id;
    return accounts_.resolve({account.iban, account.number, account.bank_code, account.bic, account.bank_name,
                              concat(account.name, ' ', currency.code()), account.holder_name, currency, account.type},
                             currency);
  }

  Result<> take_category(JsonView row) {
    // A subcategory comes with its parent, and again as a row without children.
    if (!row["children"].is_array()) return {};
    TRY(category_for(row, {}));
    for (const JsonView child : row["children"].items()) TRY(category_for(child, row));
    return {};
  }

  // One of the same name is used, or else one is made, once: later renames, moves and deletions here stand.
  Result<Id> category_for(JsonView category, JsonView parent) {
    const Table<Category> table(store_);
    const Id theirs = TRY(read_id(category));
    if (const auto id = ours(connection_.categories, theirs)) return table.cached(*id) ? *id : 0;
    Category wanted{.name = read_text(category["name"])};
    if (const auto known = table.find("name", wanted.name)) {
      wanted = *known;
    } else {
      const auto above = table.cached(category_for(parent, {}).value_or(0));
      if (above && above->name == wanted.name) return above->id;
      if (above && !above->parent_id) wanted.parent_id = above->id;
      wanted = TRY(add_category(context_, wanted));
    }
    connection_.categories.push_back({theirs, wanted.id});
    return wanted.id;
  }

  Result<> take_transaction(Id theirs, JsonView row) {
    const auto content = fingerprint(row.dump());
    const auto link = links_.find(theirs);
    if ((link && link->content == content) || std::ranges::contains(told_, theirs, &Told::theirs)) return {};
    const auto account = ours(connection_.accounts, TRY(read_id(row, "accountId")));
    if (!account) return fail(Code::not_found, "its account is not among those that could be read");
    auto entry = TRY(read_entry(row, Currency::parse(accounts_[*account].currency).value_or(Currency{})));
    const Id account_id = TRY(in_currency(*account, entry.currency));
    // The payment matters more than its category.
    const Id category = category_for(row["category"], row["parentCategory"]).value_or(0);
    told_.push_back({theirs,
                     content,
                     {.account_id = account_id,
                      .category_id = category,
                      .booking_date = entry.booking_date,
                      .value_date = entry.value_date,
                      .amount = entry.amount,
                      .format = Format::kontoflux,
                      .identity = identity_of(entry),
                      .counterpart = std::move(entry.counterpart),
                      .details = std::move(entry.details),
                      .chooser = category == 0 ? Chooser::rules : Chooser::source}});
    return {};
  }

  // Returns the new rows, paired with what files have brought, and then those that correct an earlier one.
  Candidates pair_rows(const Intake& intake) {
    const Ledger ledger(store_);
    Candidates entries;
    Candidates corrections;
    for (std::uint32_t position = 0; position < told_.size(); ++position) {
      const Transaction& told = told_[position].transaction;
      auto entry =
          Candidate::of(told.keys(), told.identity, told.counterpart.iban, told.counterpart.name, told.details.purpose);
      entry.position = position;
      const auto link = links_.find(told_[position].theirs);
      if (link) {
        const auto place = ledger.find(link->transaction);
        if (!place) store_.stop_at_damage(Manifest::key);
        entry.place = *place;
        entry.pairing = Pairing::certain;
        entry.crosses_formats = true;
      }
      (link ? corrections : entries).push_back(entry);
    }
    // Two ids are two payments, even on different pages.
    pair_with_ledger(store_, entries, [&](const Keys& stored) { return intake.holds(stored); });
    entries.insert(entries.end(), corrections.begin(), corrections.end());
    return entries;
  }

  Result<> write_transactions() {
    Intake intake(store_, record_);
    const auto entries = pair_rows(intake);
    intake.revise(entries, [this](std::uint32_t position) { return told_[position].transaction; });
    for (const Candidate& entry : entries) {
      Told& told = told_[entry.position];
      if (const auto link = links_.find(told.theirs); link) {
        links_.set(told.theirs, {link->transaction, told.content});
        if (link->content == Link::deleted) {
          --connection_.deleted_count;
          std::erase(connection_.deleted, link->transaction);
        }
        continue;
      }
      const Id id = entry.pairing == Pairing::none ? intake.add(std::move(told.transaction)) : intake.hold(entry);
      links_.set(told.theirs, {id, told.content});
      if (entry.pairing != Pairing::only_choice && entry.pairing != Pairing::doubtful) continue;
      auto& doubtful = connection_.doubtful;
      if (doubtful.size() == Connection::most_reported) doubtful.erase(doubtful.begin());
      doubtful.push_back(id);
    }
    links_.save();
    return intake.finish();
  }

  const Context& context_;
  Store& store_;
  Connection& connection_;
  ImportRecord record_;
  ImportAccounts accounts_{store_, ""};
  Links links_{store_};
  std::vector<Told> told_;
};

}  // namespace

Result<> take_page(const Context& context, Connection& connection, const Progress& progress,
                   std::span<const JsonView> rows) {
  if (rows.empty()) return {};
  const Table<ImportRecord> imports(context.store);
  auto record = imports.get(connection.import_id.value_or(0));
  if (!record) record = TRY(imports.add({.source = ImportSource::kontoflux}));
  connection.import_id = record->id;
  return PageImport(context, connection, *std::move(record)).run(progress, rows);
}

}  // namespace portico::banking::kontoflux
