// Bank files of every format, with the zip, XML, CSV and charset readers beneath them.
#include <cstdlib>
#include <initializer_list>

#include "shared/file.hpp"
#include "tests/fuzz/targets.hpp"
#include "worker/packs/banking/formats/csv/mapping.hpp"
#include "worker/packs/banking/formats/statement.hpp"

namespace portico::fuzz {
namespace {

using namespace banking;

void expect_texts(std::initializer_list<std::string_view> texts) {
  for (const auto text : texts) expect_utf8(text);
}

void expect_date(Date date) { expect(parse_date(to_text(date)) == date, "a date can be written and read"); }

// Holds a reader to what the importer relies on.
class CheckingSink final : public StatementSink {
 public:
  Result<> begin(Format, const StatementAccount& account) override {
    expect(!is_open, "statements do not nest");
    is_open = true;
    expect_texts({account.iban, account.number, account.bank_code, account.bic, account.bank_name, account.name,
                  account.holder_name});
    return {};
  }

  Result<> entry(const Entry& entry) override {
    const auto& [booked, valued, amount, currency, party, details] = entry;
    expect(is_open, "an entry belongs to a statement");
    expect(Money::parse(to_text(Money{amount, currency.decimals()}), currency.decimals()).has_value(),
           "an amount is within the limits of money");
    expect_date(booked);
    expect_date(valued);
    expect_texts({party.name, party.iban, party.bic, party.bank_name, party.creditor_id, party.mandate_reference,
                  party.ultimate_name, details.type, details.purpose, details.end_to_end_reference,
                  details.customer_reference, details.sepa_purpose_code});
    for (const Part& part : details.parts)
      expect_texts({part.name, part.iban, part.purpose, part.end_to_end_reference});
    return {};
  }

  Result<> end(std::optional<Balance> opening, std::optional<Balance> closing) override {
    expect(is_open, "only an open statement ends");
    is_open = false;
    if (opening) expect_date(opening->date);
    if (closing) expect_date(closing->date);
    return {};
  }

  void skip_pending() override {}
  void warn(std::string message) override { expect_utf8(message); }

  bool is_open = false;
};

}  // namespace

void fuzz_statement(std::string_view input) {
  MemoryFile file(input);
  CheckingSink sink;
  if (const auto read = read_statements(file, sink, {})) {
    expect(!sink.is_open, "every statement ends");
  } else {
    expect_utf8(read.error().message);
    expect(read.error().code != Code::internal, "no error is internal", read.error().message);
  }
}

}  // namespace portico::fuzz
