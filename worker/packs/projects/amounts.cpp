#include "worker/packs/projects/amounts.hpp"

namespace portico::projects {

Result<> check_range(Sum number, std::string_view argument, std::int64_t least, std::int64_t most) {
  if (number >= least && number <= most) return {};
  return fail(Code::invalid, argument, ": must be from ", least, " to ", most);
}

Result<> check_year(std::optional<Date> day, std::string_view argument) {
  if (!day || (day >= make_date(2000, 1, 1) && day < make_date(2100, 1, 1))) return {};
  return fail(Code::invalid, argument, ": must be in the years 2000 to 2099");
}

Result<std::string> read_currency(std::string_view code) {
  const auto currency = Currency::parse(code);
  if (currency && currency->decimals() == 2) return std::string(currency->code());
  return fail(Code::invalid, "currency: must be the code of a currency with cents, such as EUR");
}

}  // namespace portico::projects
