#include "worker/packs/banking/formats/camt/camt.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "shared/text/lines.hpp"
#include "shared/xml/reader.hpp"
#include "worker/packs/banking/formats/camt/elements.hpp"
#include "worker/packs/banking/formats/camt/entry.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::camt {
namespace {

struct Message {
  std::string_view element;
  std::string_view statement_element;
  Format format;
};

constexpr Message messages[]{
    {.element = "BkToCstmrAcctRpt", .statement_element = "Rpt", .format = Format::camt052},
    {.element = "BkToCstmrStmt", .statement_element = "Stmt", .format = Format::camt053},
    {.element = "BkToCstmrDbtCdtNtfctn", .statement_element = "Ntfctn", .format = Format::camt054},
};

// Picks a statement's opening and closing balance from the booked ones among its `Bal` elements.
class Balances {
 public:
  Result<> add(XmlElement element, std::size_t line, std::optional<Currency> account_currency) {
    const std::string type = code_of(element["Tp"]["CdOrPrtry"]);
    if (type != "OPBD" && type != "PRCD" && type != "CLBD" && type != "ITBD") return {};

    const Amount amount = TRY(read_amount(element["Amt"], line, account_currency));
    const Direction direction = TRY(read_direction(element["CdtDbtInd"], line));
    const std::optional<Date> date = TRY(read_date(element["Dt"], line));
    if (!date) return fail_at(line, "the balance has no date (Dt)");
    const Balance balance{
        .date = *date, .amount = TRY(signed_amount(amount, direction, line)), .currency = amount.currency};
    if (type == "OPBD" && !opening_) opening_ = balance;
    if (type == "PRCD" && !previous_closing_) previous_closing_ = balance;
    if (type == "CLBD") closing_ = balance;
    if (type == "ITBD") {
      if (!first_of_several_interim_) first_of_several_interim_ = last_interim_;
      last_interim_ = balance;
    }
    return {};
  }

  [[nodiscard]] std::optional<Balance> opening() const {
    if (opening_) return opening_;
    return previous_closing_ ? previous_closing_ : first_of_several_interim_;
  }
  [[nodiscard]] std::optional<Balance> closing() const { return closing_ ? closing_ : last_interim_; }

 private:
  std::optional<Balance> opening_;
  std::optional<Balance> previous_closing_;
  std::optional<Balance> first_of_several_interim_;
  std::optional<Balance> last_interim_;
  std::optional<Balance> closing_;
};

std::optional<AccountType> account_type(std::string_view code) {
  if (code == "CACC" || code == "TRAN") return AccountType::checking;
  if (code == "SVGS" || code == "LLSV") return AccountType::savings;
  if (code == "CARD") return AccountType::credit_card;
  return std::nullopt;
}

Result<StatementAccount> read_account(XmlReader& xml) {
  const XmlElement element = TRY(xml.take());
  const XmlElement bank = element["Svcr"]["FinInstnId"];
  StatementAccount account;
  const std::string identifier = account_identifier(element);
  (element["Id"]["IBAN"] || looks_like_iban(identifier) ? account.iban : account.number) = identifier;
  account.bank_code = clean_identifier(bank["ClrSysMmbId"]["MmbId"].text());
  account.bic = bic_of(bank);
  account.bank_name = text_of(bank["Nm"]);
  account.name = text_of(element["Nm"]);
  account.holder_name = text_of(element["Ownr"]["Nm"]);
  account.currency = Currency::parse(text_of(element["Ccy"]));
  account.type = account_type(code_of(element["Tp"]));
  TRY(check_lengths(
      xml.line(), {identifier, account.bank_code, account.bic, account.bank_name, account.name, account.holder_name}));
  return account;
}

Result<> read_statement(XmlReader& xml, Format format, StatementSink& sink) {
  const std::size_t line = xml.line();
  std::optional<StatementAccount> account;
  Balances balances;
  while (TRY(xml.enter_child())) {
    const std::string_view name = xml.name();
    if (name == "Acct") {
      if (account) return fail_at(xml.line(), "the statement names a second account (Acct)");
      account = TRY(read_account(xml));
      TRY(sink.begin(format, *account));
    } else if (name == "Bal") {
      const XmlElement element = TRY(xml.take());
      TRY(balances.add(element, xml.line(), account ? account->currency : std::nullopt));
    } else if (name == "Ntry") {
      if (!account) return fail_at(xml.line(), "an entry comes before the statement's account (Acct)");
      TRY(read_entry(xml, *account, sink));
    } else {
      TRY(xml.skip());
    }
  }
  if (!account) return fail_at(line, "the statement names no account (Acct)");
  return sink.end(balances.opening(), balances.closing());
}

Result<> read_message(XmlReader& xml, const Message& message, StatementSink& sink) {
  const std::size_t line = xml.line();
  bool has_statement = false;
  while (TRY(xml.enter_child())) {
    const bool is_statement = xml.name() == message.statement_element;
    TRY(is_statement ? read_statement(xml, message.format, sink) : xml.skip());
    has_statement = has_statement || is_statement;
  }
  if (!has_statement) return fail_at(line, "the message holds no statement (", message.statement_element, ")");
  return {};
}

}  // namespace

Result<bool> read(TextReader& text, StatementSink& sink) {
  XmlReader xml(text);
  bool found = false;
  for (std::size_t envelopes = 0;;) {
    if (!TRY(xml.enter_child())) {
      if (envelopes-- == 0) return found;
    } else if (const auto* message = std::ranges::find(messages, xml.name(), &Message::element);
               message != std::ranges::end(messages)) {
      TRY(read_message(xml, *message, sink));
      found = true;
    } else {
      ++envelopes;
    }
  }
}

}  // namespace portico::banking::camt
