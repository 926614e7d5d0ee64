#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "shared/money.hpp"
#include "shared/result.hpp"
#include "shared/time.hpp"
#include "shared/xml/element.hpp"

// The small types that ISO 20022 uses throughout. `line` is for messages.
namespace portico::banking::camt {

enum class Direction : std::uint8_t { credit, debit };

struct Amount {
  std::int64_t magnitude = 0;
  Currency currency;
  // The schema forbids it, yet some exports put a minus before debits.
  bool has_minus = false;
};

[[nodiscard]] std::string text_of(XmlElement element);
// In upper case: the element's `Cd`, its `Prtry`, or its own text.
[[nodiscard]] std::string code_of(XmlElement element);
// The IBAN, or what stands in its place.
[[nodiscard]] std::string account_identifier(XmlElement account);
[[nodiscard]] std::string bic_of(XmlElement institution);

[[nodiscard]] Result<Amount> read_amount(XmlElement element, std::size_t line, std::optional<Currency> usual_currency);
[[nodiscard]] Result<Direction> read_direction(XmlElement element, std::size_t line);
[[nodiscard]] Result<std::int64_t> signed_amount(Amount amount, Direction direction, std::size_t line);
// The day as the bank wrote it in `Dt` or `DtTm`, whatever the time zone. Empty if the element is.
[[nodiscard]] Result<std::optional<Date>> read_date(XmlElement element, std::size_t line);

[[nodiscard]] Result<> check_lengths(std::size_t line, std::initializer_list<std::string_view> texts);

}  // namespace portico::banking::camt
