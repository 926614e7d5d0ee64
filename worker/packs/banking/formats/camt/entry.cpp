#include "worker/packs/banking/formats/camt/entry.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "shared/text/lines.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/camt/elements.hpp"
#include "worker/packs/banking/formats/camt/payment.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::camt {
namespace {

constexpr std::size_t most_parts = 100'000;
// `AddtlNtryInf` is a booking text at some banks and a whole narrative at others.
constexpr std::size_t most_booking_text_bytes = 80;

Part as_part(Payment payment) {
  return {.amount = payment.amount,
          .name = std::move(payment.counterpart.name),
          .iban = std::move(payment.counterpart.iban),
          .purpose = std::move(payment.details.purpose),
          .end_to_end_reference = std::move(payment.details.end_to_end_reference)};
}

class EntryReader {
 public:
  EntryReader(XmlReader& xml, const StatementAccount& account) : xml_(&xml), account_(&account), line_(xml.line()) {}

  Result<> read_into(StatementSink& sink) {
    while (TRY(xml_->enter_child())) TRY(read_child());
    if (!pending_) return sink.entry(TRY(finish()));
    sink.skip_pending();
    return {};
  }

 private:
  Result<> read_child() {
    using Reader = Result<> (EntryReader::*)(XmlElement);
    static constexpr std::pair<std::string_view, Reader> readers[]{
        {"Amt", &EntryReader::on_amount},           {"CdtDbtInd", &EntryReader::on_direction},
        {"RvslInd", &EntryReader::on_reversal},     {"Sts", &EntryReader::on_status},
        {"BookgDt", &EntryReader::on_booking_date}, {"ValDt", &EntryReader::on_value_date},
        {"BkTxCd", &EntryReader::on_code},          {"AmtDtls", &EntryReader::on_amount_details},
        {"AddtlNtryInf", &EntryReader::on_note},
    };
    if (pending_) return xml_->skip();
    const std::string_view name = xml_->name();
    for (const auto& [element, reader] : readers)
      if (name == element) return (this->*reader)(TRY(xml_->take()));
    return name == "NtryDtls" ? read_details() : xml_->skip();
  }

  Result<> on_amount(XmlElement element) {
    if (amount_) return fail_at(xml_->line(), "the entry has a second amount (Amt)");
    amount_ = TRY(read_amount(element, xml_->line(), account_->currency));
    return {};
  }

  Result<> on_direction(XmlElement element) {
    if (direction_) return fail_at(xml_->line(), "the entry has a second debit/credit mark (CdtDbtInd)");
    direction_ = TRY(read_direction(element, xml_->line()));
    return {};
  }

  Result<> on_reversal(XmlElement element) {
    const std::string flag = code_of(element);
    reversal_ = flag == "TRUE" || flag == "1";
    return {};
  }

  Result<> on_status(XmlElement element) {
    const std::string status = code_of(element);
    pending_ = status == "PDNG" || status == "INFO" || status == "FUTR";
    if (pending_ || status == "BOOK") return {};
    return fail_at(xml_->line(), "the status (Sts) is ", quote(status), "; expected BOOK, PDNG, INFO or FUTR");
  }

  Result<> on_booking_date(XmlElement element) {
    booking_date_ = TRY(read_date(element, xml_->line()));
    return {};
  }

  Result<> on_value_date(XmlElement element) {
    value_date_ = TRY(read_date(element, xml_->line()));
    return {};
  }

  Result<> on_code(XmlElement element) {
    code_ = transaction_code(element);
    return {};
  }

  Result<> on_amount_details(XmlElement element) {
    original_ = original_amount(element, TRY(booking()));
    return {};
  }

  Result<> on_note(XmlElement element) {
    note_ = text_of(element);
    return {};
  }

  Result<> read_details() {
    while (TRY(xml_->enter_child())) {
      if (xml_->name() == "TxDtls") {
        const XmlElement element = TRY(xml_->take());
        TRY(add(TRY(read_payment(element, xml_->line(), TRY(booking())))));
      } else if (xml_->name() == "Btch") {
        batch_reference_ = clean_reference(TRY(xml_->take())["PmtInfId"].text());
      } else {
        TRY(xml_->skip());
      }
    }
    return {};
  }

  // The first payment is kept whole until a second shows that the entry is a batch.
  Result<> add(Payment payment) {
    if (!only_payment_ && parts_.empty()) {
      only_payment_ = std::move(payment);
      return {};
    }
    if (parts_.size() == most_parts) return fail_at(line_, "the entry holds more than ", most_parts, " payments");
    if (only_payment_) parts_.push_back(as_part(std::move(*only_payment_)));
    only_payment_.reset();
    parts_.push_back(as_part(std::move(payment)));
    return {};
  }

  [[nodiscard]] Result<Booking> booking() const {
    if (!amount_) return fail_at(line_, "the entry does not start with an amount (Amt)");
    if (!direction_) return fail_at(line_, "the entry's amount has no debit/credit mark (CdtDbtInd) after it");
    return Booking{.account = account_, .currency = amount_->currency, .direction = *direction_, .reversal = reversal_};
  }

  Result<Entry> finish() {
    const Booking booked = TRY(booking());
    const std::optional<Date> date = booking_date_ ? booking_date_ : value_date_;
    if (!date) return fail_at(line_, "the entry has neither a booking date (BookgDt) nor a value date (ValDt)");

    Payment payment = std::move(only_payment_).value_or(Payment());
    Details& details = payment.details;
    if (!code_.empty()) details.type = code_;
    if (!note_.empty() && note_.size() <= most_booking_text_bytes) details.type = note_;
    if (details.purpose.empty()) details.purpose = note_;
    if (details.customer_reference.empty()) details.customer_reference = batch_reference_;
    if (!details.original) details.original = original_;
    details.reversal = details.reversal || reversal_;
    details.parts = std::move(parts_);
    TRY(check_lengths(line_, {details.type, details.purpose, details.customer_reference}));

    return Entry{.booking_date = *date,
                 .value_date = value_date_.value_or(*date),
                 .amount = TRY(signed_amount(amount_.value_or(Amount()), booked.direction, line_)),
                 .currency = booked.currency,
                 .counterpart = std::move(payment.counterpart),
                 .details = std::move(details)};
  }

  XmlReader* xml_;
  const StatementAccount* account_;
  std::size_t line_;

  std::optional<Amount> amount_;
  std::optional<Direction> direction_;
  std::optional<Date> booking_date_;
  std::optional<Date> value_date_;
  std::optional<ForeignAmount> original_;
  bool reversal_ = false;
  bool pending_ = false;
  std::string code_;
  std::string note_;
  std::string batch_reference_;
  std::optional<Payment> only_payment_;
  std::vector<Part> parts_;
};

}  // namespace

Result<> read_entry(XmlReader& xml, const StatementAccount& account, StatementSink& sink) {
  return EntryReader(xml, account).read_into(sink);
}

}  // namespace portico::banking::camt
