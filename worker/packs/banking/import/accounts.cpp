#include "worker/packs/banking/import/accounts.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include "shared/iban.hpp"
#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

bool agree(std::string_view a, std::string_view b) { return a.empty() || b.empty() || a == b; }

// Outside Germany we do not know where in an IBAN the number starts, so it must be long enough to be no accident.
bool iban_ends_with(std::string_view iban, std::string_view number, std::string_view bank_code) {
  constexpr std::size_t convincing_length = 7;
  return !iban.starts_with("DE") && number.size() >= convincing_length && iban.ends_with(number) &&
         iban.contains(bank_code);
}

bool is_same(const Account& account, const StatementAccount& named) {
  if (!account.iban.empty() && !named.iban.empty()) return account.iban == named.iban;
  constexpr std::size_t institution_letters = 6;
  if (!agree(account.bic.substr(0, institution_letters), named.bic.substr(0, institution_letters))) return false;
  if (!account.number.empty() && !named.number.empty()) {
    return without_zeros(account.number) == without_zeros(named.number) && agree(account.bank_code, named.bank_code);
  }
  return iban_ends_with(account.iban, without_zeros(named.number), named.bank_code) ||
         iban_ends_with(named.iban, without_zeros(account.number), account.bank_code);
}

// Fills in what is still unknown, and says whether there was any.
bool learn(Account& account, const StatementAccount& named) {
  bool learnt = false;
  const auto fill = [&learnt](std::string& known, const std::string& told) {
    if (!known.empty() || told.empty()) return;
    known = told;
    learnt = true;
  };
  fill(account.iban, named.iban);
  fill(account.number, named.number);
  fill(account.bank_code, named.bank_code);
  fill(account.bic, named.bic);
  fill(account.bank_name, named.bank_name);
  fill(account.holder_name, named.holder_name);
  for (const auto* name : {&named.name, &named.iban, &named.number}) fill(account.name, *name);
  return learnt;
}

}  // namespace

ImportAccounts::ImportAccounts(Store& store, std::string_view fallback)
    : store_(store), fallback_(clean_text(fallback)) {
  for (auto& account : Table<Account>(store).list()) accounts_.emplace(account.id, Touched{account});
}

Result<ImportAccounts::Touched*> ImportAccounts::find(StatementAccount& named, Currency currency) {
  const auto first = [&](auto fits) -> Touched* {
    for (Touched& touched : accounts_ | std::views::values) {
      if (touched.account.currency == currency.code() && fits(touched.account)) return &touched;
    }
    return nullptr;
  };
  if (named.iban.empty() && named.number.empty()) {
    if (fallback_.empty())
      return fail(Code::invalid, "account: the file does not name its account; give a name for it");
    const auto is_named = [&](const Account& account) {
      return account.name == fallback_ || concat(account.id) == fallback_;
    };
    if (auto* found = first(is_named)) return found;
    const auto identifier = clean_identifier(fallback_);
    if (!looks_like_iban(identifier)) {
      named.name = fallback_;
      return nullptr;
    }
    named.iban = identifier;
  }
  if (!german_bank_code(named.iban).empty()) {
    named.bank_code = german_bank_code(named.iban);
    named.number = without_zeros(german_account_number(named.iban));
  }
  return first([&](const Account& account) { return is_same(account, named); });
}

Result<Id> ImportAccounts::resolve(StatementAccount named, Currency currency) {
  if (auto* known = TRY(find(named, currency))) {
    known->named = true;
    known->changed |= learn(known->account, named);
    return known->account.id;
  }
  Account account{.type = named.type.value_or(AccountType::checking), .currency = std::string(currency.code())};
  learn(account, named);
  account.bank_id = bank_id_for(account);
  TRY(Table<Account>(store_).save(account));
  if (accounts_.size() == Account::most || account.id > std::numeric_limits<std::uint16_t>::max()) {
    Table<Account>(store_).erase(account.id);
    return fail(Code::too_large, "a tenant can have at most ", Account::most, " bank accounts");
  }
  return accounts_.emplace(account.id, Touched{.account = account, .named = true, .is_new = true}).first->first;
}

Id ImportAccounts::bank_id_for(const Account& account) {
  const auto bank_of = [](const Account& any) -> const std::string& {
    if (!any.bank_code.empty()) return any.bank_code;
    return any.bic.empty() ? any.bank_name : any.bic;
  };
  if (bank_of(account).empty()) return 0;
  for (const Touched& other : accounts_ | std::views::values) {
    if (other.account.bank_id != 0 && bank_of(other.account) == bank_of(account)) return other.account.bank_id;
  }
  return store_.next_number("bank");
}

void ImportAccounts::note_balances(Id id, std::optional<Balance> opening, Balance closing) {
  Touched& touched = accounts_.at(id);
  const Account& account = touched.account;
  if (touched.closing && touched.closing->date > closing.date) return;
  touched.closing = closing;
  touched.continues |= opening && account.balance_date == closing.date && account.balance->minor == opening->amount;
}

void ImportAccounts::note_live_balance(Id id, Balance balance) {
  note_balances(id, std::nullopt, balance);
  Touched& touched = accounts_.at(id);
  touched.named = touched.live = true;
}

void ImportAccounts::note_entry(Id id, Date booking_date, bool is_new) {
  Touched& touched = accounts_.at(id);
  touched.has_new_entries |= is_new;
  touched.repeats_closing_day |= !is_new && booking_date == touched.account.balance_date;
}

Result<> ImportAccounts::save(ImportRecord& record) {
  for (Touched& touched : accounts_ | std::views::values) {
    if (!touched.named) continue;
    Account& account = touched.account;
    auto noted = std::ranges::find(record.accounts, account.id, &ImportedAccount::id);
    if (noted == record.accounts.end()) noted = record.accounts.insert(noted, {account.id});
    if (const auto& closing = touched.closing) {
      // Of two statements for one day, the later one starts from the earlier one's balance, or repeats its entries.
      const bool is_later =
          touched.live || (touched.has_new_entries && (touched.continues || touched.repeats_closing_day));
      *noted = {account.id, Money{closing->amount, account.decimals()}, closing->date,
                account.balance_date < closing->date || (account.balance_date == closing->date && is_later)};
      if (noted->taken && (account.balance != noted->balance || account.balance_date != closing->date)) {
        account.balance = noted->balance;
        account.balance_date = closing->date;
        touched.changed = true;
      }
    }
    if (!touched.changed) continue;
    if (account.bank_id == 0) account.bank_id = bank_id_for(account);
    TRY(Table<Account>(store_).save(account));
  }
  return {};
}

}  // namespace portico::banking
