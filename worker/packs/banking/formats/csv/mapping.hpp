#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "shared/result.hpp"
#include "shared/store/record.hpp"

namespace portico {
struct Call;
}

namespace portico::banking {

enum class DateOrder : std::uint8_t { day_first, month_first, year_first };
constexpr auto choices(DateOrder) { return std::array{"dayFirst"sv, "monthFirst"sv, "yearFirst"sv}; }

enum class DecimalMark : std::uint8_t { comma, point };
constexpr auto choices(DecimalMark) { return std::array{"comma"sv, "point"sv}; }

// How to read one bank's CSV files. It applies to each file that has all the columns it names.
struct CsvMapping : Record {
  using Base = Record;
  static constexpr std::size_t most = 100;
  static constexpr Rules column{.max = 120};

  std::string name;
  std::string booking_date, value_date;
  std::string amount, debit, credit, direction, currency, balance, status;
  std::string counterpart_name, counterpart_iban, purpose, type, account;
  std::optional<DateOrder> date_order;
  std::optional<DecimalMark> decimal_mark;
  std::string default_currency;
  bool outgoing_is_positive = false;

  static constexpr std::string_view table = "csv_mapping";
  static constexpr Field fields[]{
      field<&CsvMapping::name>("name", "Unique name, such as the bank's.", {.required = true, .min = 1, .max = 80}),
      field<&CsvMapping::booking_date>("bookingDate", "Column of the booking date.",
                                       {.required = true, .min = 1, .max = 120}),
      field<&CsvMapping::value_date>("valueDate", "Column of the value date.", column),
      field<&CsvMapping::amount>("amount", "Column of the amount. Give it, or both debit and credit.", column),
      field<&CsvMapping::debit>("debit", "Column of outgoing amounts.", column),
      field<&CsvMapping::credit>("credit", "Column of incoming amounts.", column),
      field<&CsvMapping::direction>("direction", "Column that signs the amount: S or H, D or C, debit or credit.",
                                    column),
      field<&CsvMapping::currency>("currency", "Column of the currency.", column),
      field<&CsvMapping::balance>("balance", "Column of the balance after each row.", column),
      field<&CsvMapping::status>("status", "Column that marks pending rows.", column),
      field<&CsvMapping::counterpart_name>("counterpartName", "Column of the other party's name.", column),
      field<&CsvMapping::counterpart_iban>("counterpartIban", "Column of the other party's IBAN.", column),
      field<&CsvMapping::purpose>("purpose", "Column of the purpose.", column),
      field<&CsvMapping::type>("type", "Column of the kind of booking.", column),
      field<&CsvMapping::account>("account", "Column of your own IBAN or account number.", column),
      field<&CsvMapping::date_order>("dateOrder", "How to read a date such as 01/02/2024."),
      field<&CsvMapping::decimal_mark>("decimalMark", "How to read an amount such as 1.234."),
      field<&CsvMapping::default_currency>("defaultCurrency", "The currency where the file names none.", {.max = 3}),
      field<&CsvMapping::outgoing_is_positive>("outgoingIsPositive",
                                               "Turns the amounts' signs round, as some card issuers need.")};
  static constexpr Index indexes[]{{.fields = {"name"}, .unique = true}};

  [[nodiscard]] Result<> check(Call& call) const;
};

}  // namespace portico::banking
