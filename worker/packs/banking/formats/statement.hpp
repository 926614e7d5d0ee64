#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/file.hpp"
#include "shared/money.hpp"
#include "shared/result.hpp"
#include "shared/time.hpp"

// What every bank file is read into. Texts are valid UTF-8 and trimmed; an empty text means "not given".
// IBANs and BICs are in upper case, without spaces.
namespace portico::banking {

// Stored with each transaction: append only.
enum class Format : std::uint8_t { camt052, camt053, camt054, mt940, csv, ofx, kontoflux };

// Stored with each account, by name.
enum class AccountType : std::uint8_t { checking, savings, credit_card };

struct StatementAccount {
  std::string iban;
  // The account's identifier where it is not an IBAN, and the bank code that comes with it.
  std::string number;
  std::string bank_code;
  std::string bic;
  std::string bank_name;
  std::string name;
  std::string holder_name;
  std::optional<Currency> currency;
  std::optional<AccountType> type;
};

// The debtor of a credit, the creditor of a debit.
struct Counterpart {
  std::string name;
  // An IBAN, or the account number that the bank gave in its place.
  std::string iban;
  std::string bic;
  std::string bank_name;
  std::string creditor_id;
  std::string mandate_reference;
  // In whose name it pays or is paid, such as the shop behind a payment service.
  std::string ultimate_name;
};

// One payment inside a batch entry.
struct Part {
  // Signed, in the entry's currency.
  std::optional<std::int64_t> amount;
  std::string name;
  std::string iban;
  std::string purpose;
  std::string end_to_end_reference;
};

struct ForeignAmount {
  std::int64_t minor = 0;
  Currency currency;
};

// What PayPal tells of a payment. The amounts are in the entry's currency.
struct PayPalDetails {
  std::string invoice_number;
  std::optional<std::int64_t> fee;
  std::optional<std::int64_t> net;
};

struct Details {
  // The bank's booking text, such as "SEPA-Lastschrift".
  std::string type;
  std::string purpose;
  std::string end_to_end_reference;
  std::string customer_reference;
  std::string sepa_purpose_code;
  // Signed like the entry.
  std::optional<ForeignAmount> original;
  // The bank marks the entry as undoing or returning an earlier one.
  bool reversal = false;
  // Empty unless the entry is a batch of several payments.
  std::vector<Part> parts;
  std::optional<PayPalDetails> paypal;
};

// One booked line of a statement.
struct Entry {
  Date booking_date;
  Date value_date;
  // Minor units; incoming is positive.
  std::int64_t amount = 0;
  Currency currency;
  Counterpart counterpart;
  Details details;
};

struct Balance {
  Date date;
  std::int64_t amount = 0;
  Currency currency;
};

// Takes a file's statements as they are read: begin, any entries, end, and so on. An error stops the reading.
class StatementSink {
 public:
  virtual ~StatementSink() = default;

  [[nodiscard]] virtual Result<> begin(Format format, const StatementAccount& account) = 0;
  [[nodiscard]] virtual Result<> entry(const Entry& entry) = 0;
  // Only booked balances. The sink checks them against the entries.
  [[nodiscard]] virtual Result<> end(std::optional<Balance> opening, std::optional<Balance> closing) = 0;

  // Another member of an archive starts. It may repeat entries of the earlier ones.
  virtual void next_member() {}
  // An entry that is not booked yet.
  virtual void skip_pending() = 0;
  virtual void warn(std::string message) = 0;
};

struct CsvMapping;

// Tells the format from the content and reads the file piece by piece, in memory that does not grow with its size.
// An error names the cause and the line. The encoding is detected unless it is given.
[[nodiscard]] Result<> read_statements(File& file, StatementSink& sink, const std::vector<CsvMapping>& mappings,
                                       std::string_view encoding = {});

}  // namespace portico::banking
