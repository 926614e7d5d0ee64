#include "worker/packs/banking/account.hpp"

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

template <class Fits>
std::vector<Account> visible_where(const Call& call, Fits fits) {
  std::vector<Account> accounts;
  for (const auto all = Table<Account>(call.store).all_cached(); const Account& account : *all) {
    if (account.visible_to(call) && fits(account)) accounts.push_back(account);
  }
  return accounts;
}

}  // namespace

std::vector<Account> visible_accounts(const Call& call) {
  return visible_where(call, [](const Account&) { return true; });
}

Result<std::vector<Account>> find_accounts(const Call& call, const Reference& reference) {
  const auto id = parse_integer(reference.text);
  const auto iban = clean_identifier(reference.text);
  auto accounts = visible_where(
      call, [&](const Account& account) { return account.id == id || (!iban.empty() && account.iban == iban); });
  if (accounts.empty()) {
    return fail(Code::not_found, "accountId: there is no account ", quote(reference.text), "; get_accounts lists them");
  }
  return accounts;
}

}  // namespace portico::banking
