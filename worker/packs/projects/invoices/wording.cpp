#include "worker/packs/projects/invoices/wording.hpp"

#include <algorithm>

namespace portico::projects {
namespace {

std::string grouped(Money number, const Wording& words) {
  auto text = to_text(number);
  auto at = std::min(text.find('.'), text.size());
  if (at < text.size()) text.replace(at, 1, words(",", "."));
  for (const std::size_t sign = number.minor < 0 ? 1 : 0; at > sign + 3;) text.insert(at -= 3, words(".", ","));
  return text;
}

}  // namespace

std::string Wording::date(Date day) const {
  constexpr std::string_view months[]{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                      "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  if (language == Locale::de) {
    const auto iso = to_text(day);
    return concat(iso.substr(8, 2), '.', iso.substr(5, 2), '.', iso.substr(0, 4));
  }
  const std::chrono::year_month_day parts(day);
  return concat(unsigned{parts.day()}, ' ', months[unsigned{parts.month()} - 1], ' ', int{parts.year()});
}

std::string Wording::period(const ServicePeriod& period) const {
  const Date last = period.to.value_or(period.from);
  return last == period.from ? date(last) : concat(date(period.from), " – ", date(last));
}

std::string Wording::quantity(Money number) const {
  for (; number.decimals > 0 && number.minor % 10 == 0; --number.decimals) number.minor /= 10;
  return grouped(number, *this);
}

std::string Wording::amount(std::int64_t cents, std::string_view currency) const {
  return concat(grouped({cents, 2}, *this), ' ', currency == "EUR" ? "€" : currency);
}

// Never `Gutschrift`, which in German VAT law is an invoice that the buyer writes.
std::string Wording::title(const Invoice& invoice) const {
  const Wording& words = *this;
  return concat(invoice.corrects_id ? words("Rechnungskorrektur", "Invoice correction") : words("Rechnung", "Invoice"),
                ' ', invoice.number ? *invoice.number : words("(Entwurf)", "(draft)"));
}

}  // namespace portico::projects
