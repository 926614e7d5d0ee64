#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/store/record.hpp"
#include "worker/packs/banking/formats/statement.hpp"
#include "worker/tools/call.hpp"

namespace portico::banking {

constexpr auto choices(AccountType) { return std::array{"Checking"sv, "Savings"sv, "CreditCard"sv}; }

// One account in one currency: a multi-currency account is several of these under one IBAN.
struct Account : Record {
  using Base = Record;
  static constexpr std::size_t most = 1000;

  std::string name;
  std::string holder_name;
  std::string iban;
  std::string number;
  AccountType type = AccountType::checking;
  std::string currency;
  // The newest closing balance of any statement.
  std::optional<Money> balance;
  std::optional<Date> balance_date;
  // The same for all accounts at one bank.
  Id bank_id = 0;
  std::string bank_name;
  std::string bank_code;
  std::string bic;

  static constexpr std::string_view table = "bank_account";
  static constexpr Field fields[]{
      field<&Account::name>("name", "What clients call it.", {.required = true, .min = 1, .max = 120}),
      computed<&Account::holder_name>("holderName"),
      computed<&Account::iban>("iban"),
      computed<&Account::number>("accountNumber"),
      field<&Account::type>("accountType", "The kind of account."),
      computed<&Account::currency>("currency"),
      computed<&Account::balance>("balance"),
      computed<&Account::balance_date>("balanceDate"),
      computed<&Account::bank_id>("bankId"),
      computed<&Account::bank_name>("bankName"),
      computed<&Account::bank_code>("blz"),
      computed<&Account::bic>("bic")};

  [[nodiscard]] bool visible_to(const Call& call) const { return call.caller.bank_accounts.contains(id); }
  [[nodiscard]] std::uint8_t decimals() const { return Currency::parse(currency).value_or(Currency{}).decimals(); }
};

[[nodiscard]] std::vector<Account> visible_accounts(const Call& call);

// By id or IBAN; at least one. A hidden account gets the same answer as one that does not exist.
[[nodiscard]] Result<std::vector<Account>> find_accounts(const Call& call, const Reference& reference);

}  // namespace portico::banking
