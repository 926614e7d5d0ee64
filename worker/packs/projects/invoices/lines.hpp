#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/result.hpp"
#include "shared/schema/field.hpp"

namespace portico::projects {

inline constexpr std::size_t most_lines = Rules::default_most;
inline constexpr std::int64_t vat_rates[]{19, 7, 0};

struct InvoiceLine {
  std::string description;
  Money quantity{1, 0};
  std::string unit;
  std::int64_t unit_price_cents = 0;
  std::int64_t vat_rate = 19;
  // A line of time is priced from these; its quantity shows them as hours.
  std::optional<std::int64_t> minutes;
  std::int64_t net_cents = 0;

  static constexpr Field fields[]{field<&InvoiceLine::description>("description", "", {.required = true, .max = 400}),
                                  field<&InvoiceLine::quantity>("quantity", ""),
                                  field<&InvoiceLine::unit>("unit", "", {.max = 20}),
                                  field<&InvoiceLine::unit_price_cents>("unitPriceCents", "", {.required = true}),
                                  field<&InvoiceLine::vat_rate>("vatRate", ""),
                                  computed<&InvoiceLine::minutes>("minutes"),
                                  computed<&InvoiceLine::net_cents>("netCents")};

  [[nodiscard]] static InvoiceLine of_time(std::string description, std::int64_t minutes, std::int64_t cents_an_hour);
  void reverse();
};

struct VatShare {
  std::int64_t rate = 0;
  std::int64_t net_cents = 0;
  std::int64_t vat_cents = 0;

  static constexpr Field fields[]{computed<&VatShare::rate>("vatRate"), computed<&VatShare::net_cents>("netCents"),
                                  computed<&VatShare::vat_cents>("vatCents")};

  // With zeros if there is none.
  [[nodiscard]] static VatShare at(std::span<const VatShare> shares, std::int64_t rate);
};

// Rounds each line's net, and then the VAT once for each rate that occurs. Without `charges_vat` all is at 0%.
[[nodiscard]] Result<std::vector<VatShare>> price(std::span<InvoiceLine> lines, bool charges_vat);

}  // namespace portico::projects
