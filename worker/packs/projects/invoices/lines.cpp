#include "worker/packs/projects/invoices/lines.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/amounts.hpp"

namespace portico::projects {
namespace {

constexpr std::int64_t quantity_scale = Money{1, 0}.at_most_decimals();

Result<> price_line(InvoiceLine& line, const std::string& argument) {
  if (!std::ranges::contains(vat_rates, line.vat_rate)) {
    return fail(Code::invalid, argument, ".vatRate: must be 19, 7 or 0");
  }
  TRY(check_range(line.unit_price_cents, argument + ".unitPriceCents"));
  const Sum net = line.minutes
                      ? cents_of(Sum{*line.minutes} * line.unit_price_cents)
                      : divide_rounded(Sum{line.quantity.at_most_decimals()} * line.unit_price_cents, quantity_scale);
  TRY(check_range(net, argument + ", quantity times unitPriceCents"));
  line.net_cents = saturated(net);
  return {};
}

}  // namespace

InvoiceLine InvoiceLine::of_time(std::string description, std::int64_t minutes, std::int64_t cents_an_hour) {
  return {.description = std::move(description),
          .quantity = {saturated(divide_rounded(Sum{minutes} * quantity_scale, 60)), Money::most_decimals},
          .unit = "h",
          .unit_price_cents = cents_an_hour,
          .minutes = minutes};
}

void InvoiceLine::reverse() {
  quantity.minor = -quantity.minor;
  if (minutes) minutes = -*minutes;
}

VatShare VatShare::at(std::span<const VatShare> shares, std::int64_t rate) {
  const auto found = std::ranges::find(shares, rate, &VatShare::rate);
  return found == shares.end() ? VatShare{rate} : *found;
}

Result<std::vector<VatShare>> price(std::span<InvoiceLine> lines, bool charges_vat) {
  for (std::size_t at = 0; at < lines.size(); ++at) TRY(price_line(lines[at], concat("lines[", at, ']')));
  std::vector<VatShare> shares;
  std::int64_t gross = 0;
  for (const auto rate : vat_rates) {
    std::optional<std::int64_t> net;
    for (const InvoiceLine& line : lines) {
      if ((charges_vat ? line.vat_rate : 0) == rate) net = net.value_or(0) + line.net_cents;
    }
    if (!net) continue;
    shares.push_back({rate, *net, saturated(divide_rounded(Sum{*net} * rate, 100))});
    gross += *net + shares.back().vat_cents;
  }
  TRY(check_range(gross, "lines, their total in cents"));
  return shares;
}

}  // namespace portico::projects
