#include "worker/packs/banking/account.hpp"

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

std::vector<Account> only_visible(std::vector<Account> accounts, const Call& call) {
  std::erase_if(accounts, [&](const Account& account) { return !account.visible_to(call); });
  return accounts;
}

}  // namespace

std::vector<Account> visible_accounts(const Call& call) {
  return only_visible(Table<Account>(call.store).list(), call);
}

Result<std::vector<Account>> find_accounts(const Call& call, const Reference& reference) {
  const Table<Account> table(call.store);
  std::vector<Account> accounts;
  if (const auto id = parse_integer(reference.text)) {
    if (const auto account = table.cached(*id)) accounts.push_back(*account);
  } else if (const auto iban = clean_identifier(reference.text); !iban.empty()) {
    accounts = table.where("iban", iban);
  }
  accounts = only_visible(std::move(accounts), call);
  if (accounts.empty()) {
    return fail(Code::not_found, "accountId: there is no account ", quote(reference.text), "; get_accounts lists them");
  }
  return accounts;
}

}  // namespace portico::banking
