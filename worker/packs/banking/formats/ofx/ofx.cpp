#include "worker/packs/banking/formats/ofx/ofx.hpp"

#include <algorithm>
#include <vector>

#include "shared/text/lines.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/ofx/tags.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::ofx {
namespace {

Result<Tag> next_inside(TagReader& tags, const Tag& open) {
  if (auto tag = TRY(tags.next()); tag && tag->name != open.name) return *std::move(tag);
  return fail_at(open.line, "this ", open.name, " does not end; the file is incomplete, so download it again");
}

bool closes(const Tag& tag, const Tag& open) { return tag.name.starts_with('/') && tag.name.substr(1) == open.name; }

// All tags inside a small element, at any depth.
class Aggregate {
 public:
  static Result<Aggregate> read(TagReader& tags, const Tag& open) {
    constexpr std::size_t most_tags = 200;
    Aggregate aggregate;
    aggregate.tags_.push_back(open);
    for (Tag tag = TRY(next_inside(tags, open)); !closes(tag, open); tag = TRY(next_inside(tags, open))) {
      if (aggregate.tags_.size() == most_tags) return fail_at(open.line, "this ", open.name, " does not end");
      aggregate.tags_.push_back(std::move(tag));
    }
    return aggregate;
  }

  [[nodiscard]] const Tag* find(std::string_view name) const {
    const auto tag = std::ranges::find(tags_, name, &Tag::name);
    return tag == tags_.end() ? nullptr : &*tag;
  }

  [[nodiscard]] std::string text(std::string_view name) const { return find(name) ? find(name)->text : ""; }

  // The day as written, whatever time and zone follow.
  [[nodiscard]] Result<Date> date(std::string_view name) const {
    const std::string value = text(name);
    const auto date =
        value.size() < 8 ? std::nullopt : make_bank_date(value.substr(0, 4), value.substr(4, 2), value.substr(6, 2));
    if (!date) return unreadable(name, "a date such as 20260131");
    return *date;
  }

  [[nodiscard]] Result<std::int64_t> amount(std::string_view name, Currency currency) const {
    std::string value = text(name);
    const bool negative = value.starts_with('-');
    if (negative) value.erase(0, 1);
    const auto magnitude = parse_magnitude(value, '.', currency);
    if (!magnitude) return unreadable(name, concat("an exact amount in ", currency.code(), " such as -1234.50"));
    return negative ? -*magnitude : *magnitude;
  }

  [[nodiscard]] std::unexpected<Error> unreadable(std::string_view name, std::string_view wanted) const {
    const Tag* tag = find(name);
    if (tag == nullptr) return fail_at(tags_.front().line, "this ", tags_.front().name, " has no ", name);
    return fail_at(tag->line, name, ' ', quote(tag->text), " is not ", wanted);
  }

 private:
  std::vector<Tag> tags_;
};

StatementAccount account_of(const Aggregate& from) {
  StatementAccount account;
  const std::string identifier = clean_identifier(from.text("ACCTID"));
  (looks_like_iban(identifier) ? account.iban : account.number) = identifier;
  const std::string bank = clean_identifier(from.text("BANKID"));
  (looks_like_bic(bank) ? account.bic : account.bank_code) = bank;
  const std::string type = clean_identifier(from.text("ACCTTYPE"));
  if (type == "SAVINGS" || type == "MONEYMRKT" || type == "CD") account.type = AccountType::savings;
  if (from.find("CCACCTFROM")) account.type = AccountType::credit_card;
  return account;
}

Result<Entry> entry_of(const Aggregate& transaction, Currency currency) {
  if (const Tag* correction = transaction.find("CORRECTACTION")) {
    return fail_at(correction->line, "the bank corrects an earlier download here; export the whole period afresh");
  }
  // Under ORIGCURRENCY the amount is converted already; under CURRENCY it is not.
  if (transaction.find("CURRENCY") && !transaction.text("CURSYM").empty()) {
    const auto own = Currency::parse(transaction.text("CURSYM"));
    if (!own) return transaction.unreadable("CURSYM", "a currency such as EUR");
    currency = *own;
  }
  Entry entry{.booking_date = TRY(transaction.date("DTPOSTED")),
              .amount = TRY(transaction.amount("TRNAMT", currency)),
              .currency = currency};
  entry.value_date = transaction.text("DTAVAIL").empty() ? entry.booking_date : TRY(transaction.date("DTAVAIL"));
  entry.counterpart.name = transaction.text(transaction.text("EXTDNAME").empty() ? "NAME" : "EXTDNAME");
  entry.counterpart.iban = clean_identifier(transaction.text("ACCTID"));
  entry.details.type = transaction.text("TRNTYPE");
  entry.details.purpose = transaction.text("MEMO");
  entry.details.customer_reference =
      clean_reference(transaction.text(transaction.text("CHECKNUM").empty() ? "REFNUM" : "CHECKNUM"));
  return entry;
}

Result<> read_statement(TagReader& tags, const Tag& open, StatementSink& sink) {
  std::optional<Currency> currency;
  std::optional<Balance> closing;
  bool has_begun = false;
  for (Tag tag = TRY(next_inside(tags, open)); !closes(tag, open); tag = TRY(next_inside(tags, open))) {
    if (tag.name == "CURDEF" && !has_begun) {
      currency = Currency::parse(tag.text);
    } else if (tag.name == "BANKACCTFROM" || tag.name == "CCACCTFROM") {
      if (has_begun) return fail_at(tag.line, "the statement names a second account");
      if (!currency) return fail_at(open.line, "the statement names no currency (CURDEF) before its account");
      StatementAccount account = account_of(TRY(Aggregate::read(tags, tag)));
      account.currency = currency;
      TRY(sink.begin(Format::ofx, account));
      has_begun = true;
    } else if (tag.name == "STMTTRNP") {
      TRY(Aggregate::read(tags, tag));
      sink.skip_pending();
    } else if (tag.name == "STMTTRN" || tag.name == "LEDGERBAL") {
      if (!has_begun) break;
      const Aggregate values = TRY(Aggregate::read(tags, tag));
      if (tag.name == "STMTTRN") {
        TRY(sink.entry(TRY(entry_of(values, *currency))));
      } else if (!values.text("BALAMT").empty()) {
        closing = Balance{TRY(values.date("DTASOF")), TRY(values.amount("BALAMT", *currency)), *currency};
      }
    } else if (tag.name == "TRNAMT") {
      return fail_at(tag.line, "this TRNAMT is outside any STMTTRN");
    }
  }
  if (!has_begun) return fail_at(open.line, "the statement names no account (BANKACCTFROM or CCACCTFROM)");
  return sink.end(std::nullopt, closing);
}

}  // namespace

Result<bool> read(TextReader& text, StatementSink& sink) {
  TagReader tags(text);
  bool found = false;
  while (const auto document = TRY(tags.next())) {
    if (document->name != "OFX") continue;
    for (Tag tag = TRY(next_inside(tags, *document)); tag.name != "/OFX"; tag = TRY(next_inside(tags, *document))) {
      if (tag.name == "STMTRS" || tag.name == "CCSTMTRS") {
        TRY(read_statement(tags, tag, sink));
        found = true;
      } else if (tag.name == "INVSTMTRS" || tag.name == "STMTTRN") {
        return fail_at(tag.line, "this ", tag.name,
                       " is no part of a bank or credit card statement; export those alone");
      }
    }
  }
  return found;
}

}  // namespace portico::banking::ofx
