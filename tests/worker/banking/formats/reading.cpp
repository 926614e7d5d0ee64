#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

template <class... Values>
void add_row(std::string& out, const Values&... values) {
  ((out += concat(values, '|')), ...);
  out += '\n';
}

std::string describe(const std::optional<Balance>& balance) {
  return balance ? concat(to_text(balance->date), ' ', balance->amount, balance->currency.code()) : "";
}

}  // namespace

Reading::Reading(std::string_view bytes) {
  MemoryFile file(bytes);
  if (const auto result = read_statements(file, *this); !result) error = result.error().message;
}

Amounts Reading::amounts() const {
  Amounts all;
  for (const Entry& each : entries) all.push_back(each.amount);
  return all;
}

std::string Reading::summary() const {
  if (!error.empty()) return error;
  std::string out;
  for (const auto& [format, account, opening, closing] : statements)
    add_row(out, account.iban, account.number, account.bank_code, account.bic, account.bank_name, account.name,
            account.holder_name, describe(opening), describe(closing));
  for (const auto& [booked, valued, amount, currency, party, details] : entries) {
    add_row(out, to_text(booked), to_text(valued), amount, currency.code(), party.name, party.iban, party.bic,
            party.bank_name, party.creditor_id, party.mandate_reference, details.type, details.purpose,
            details.end_to_end_reference, details.customer_reference, details.sepa_purpose_code,
            details.original ? details.original->minor : 0, details.reversal ? "reversal" : "");
    for (const Part& part : details.parts)
      add_row(out, "part", part.amount.value_or(0), part.name, part.iban, part.purpose, part.end_to_end_reference);
  }
  return out;
}

Result<> Reading::begin(Format format, const StatementAccount& account) {
  statements.push_back({.format = format, .account = account});
  return {};
}

Result<> Reading::entry(const Entry& entry) {
  entries.push_back(entry);
  return {};
}

Result<> Reading::end(std::optional<Balance> opening, std::optional<Balance> closing) {
  statements.back().opening = opening;
  statements.back().closing = closing;
  return {};
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    out.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return out.append(text);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string out;
  while (times-- > 0) out += text;
  return out;
}

}  // namespace portico::banking::test
