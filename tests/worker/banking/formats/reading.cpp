#include "tests/worker/banking/formats/reading.hpp"

#include <zlib.h>

#include "worker/packs/banking/formats/csv/mapping.hpp"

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
  if (const auto result = read_statements(file, *this, {}); !result) error = result.error().message;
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

std::string zipped(const std::vector<ZipMember>& members) {
  const auto number = [](std::size_t value, int bytes) {
    std::string out;
    for (; bytes > 0; --bytes, value >>= 8U) out += static_cast<char>(value & 0xFFU);
    return out;
  };
  std::string contents;
  std::string directory;
  for (const auto& [name, bytes, flags, declared_size] : members) {
    const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    const std::string facts = number(20, 2) + number(flags, 2) + number(0, 6) + number(checksum, 4) +
                              number(bytes.size(), 4) + number(declared_size.value_or(bytes.size()), 4) +
                              number(name.size(), 2) + number(0, 2);
    directory += concat("PK\x01\x02", number(20, 2), facts, number(0, 10), number(contents.size(), 4), name);
    contents += concat("PK\x03\x04", facts, name, bytes);
  }
  return concat(contents, directory, "PK\x05\x06", number(0, 4), number(members.size(), 2), number(members.size(), 2),
                number(directory.size(), 4), number(contents.size(), 4), number(0, 2));
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string out;
  while (times-- > 0) out += text;
  return out;
}

}  // namespace portico::banking::test
