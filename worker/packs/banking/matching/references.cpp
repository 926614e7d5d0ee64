#include "worker/packs/banking/matching/references.hpp"

#include <algorithm>

#include "shared/sort.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/search.hpp"
#include "worker/packs/banking/analysis/sum.hpp"

namespace portico::banking {
namespace {

constexpr char any_digit = '#';
constexpr std::size_t distinctive_digits = 6;
constexpr std::size_t distinctive_with_prefix = 4;
constexpr std::size_t long_number = 10;
constexpr std::size_t shortest_serial = 3;
constexpr std::int64_t rival_distance = 300;

std::size_t bucket_of(char first) { return static_cast<unsigned char>(is_digit(first) ? '0' : first); }

bool has_pattern(std::string_view letters, std::string_view pattern) {
  return std::ranges::equal(letters, pattern, [](char a, char b) { return b == any_digit ? is_digit(a) : a == b; });
}

bool is_distinctive(std::string_view written) {
  return written.size() >= (is_digits(written) ? distinctive_digits : distinctive_with_prefix);
}

// 2026-10-23 has the digits of invoice 2026-1023.
bool is_iso_date(FoldedView text, std::size_t at, std::string_view written) {
  return written.size() == "20261023"sv.size() && text.is_boundary(at + 4) && text.is_boundary(at + 6) &&
         parse_date(concat(written.substr(0, 4), '-', written.substr(4, 2), '-', written.substr(6)));
}

}  // namespace

ReferenceIndex::ReferenceIndex(std::span<const Bill> bills) {
  for (const Bill& bill : bills) {
    bills_.emplace(bill.number, &bill);
    add_form(bill.number, 0);
    const auto prefix = static_cast<std::size_t>(std::ranges::find_if(bill.number, is_digit) - bill.number.begin());
    if (prefix > 0 && bill.number.size() - prefix >= distinctive_digits) add_form(bill.number, prefix);
  }
  for (auto& forms : forms_) {
    sort_by(forms, [](const Form& form) { return form.pattern.size(); }, std::greater());
  }
}

void ReferenceIndex::add_form(std::string_view number, std::size_t prefix_length) {
  Form form{std::string(number.substr(prefix_length)), std::string(number.substr(0, prefix_length))};
  auto& forms = forms_[bucket_of(form.pattern.front())];
  // Without letters in front, the leading digits are all that tells an invoice number from a date.
  const auto fixed = is_digit(form.pattern.front()) ? (std::ssize(form.pattern) - 1) / 2 : 0;
  std::replace_if(form.pattern.begin() + fixed, form.pattern.end(), is_digit, any_digit);
  if (!std::ranges::contains(forms, form)) forms.push_back(std::move(form));
}

std::vector<Mention> ReferenceIndex::find(FoldedView text) const {
  std::vector<Mention> found;
  for (std::size_t at = 0; at < text.letters.size();) at += text.is_boundary(at) ? read_at(text, at, found) : 1;
  return found;
}

std::size_t ReferenceIndex::read_at(FoldedView text, std::size_t at, std::vector<Mention>& found) const {
  std::optional<Mention> unlisted;
  for (const Form& form : forms_[bucket_of(text.letters[at])]) {
    const auto written = text.letters.substr(at, form.pattern.size());
    if (!has_pattern(written, form.pattern) || !text.is_boundary(at + written.size())) continue;
    const bool is_date = is_iso_date(text, at, written);
    if (is_date && !form.prefix.empty()) continue;
    Mention mention{concat(form.prefix, written), nullptr, is_distinctive(written) && !is_date, at, written.size()};
    const auto [first, last] = bills_.equal_range(mention.number);
    for (auto entry = first; entry != last; ++entry) {
      mention.bill = entry->second;
      found.push_back(mention);
    }
    if (first != last) return written.size();
    if (!unlisted && mention.distinctive) unlisted = std::move(mention);
  }
  if (!unlisted) return 1;
  found.push_back(*std::move(unlisted));
  // Bare digits may have run on into a listed number.
  return is_digit(text.letters[at]) ? 1 : found.back().length;
}

bool ReferenceIndex::is_issued_after(std::string_view number, Date day) const {
  const auto same_form = [](char a, char b) { return a == b || (is_digit(a) && is_digit(b)); };
  return std::any_of(bills_.begin(), bills_.lower_bound(number), [&](const auto& entry) {
    return entry.second->earliest_payment() > day && std::ranges::equal(entry.first, number, same_form);
  });
}

bool is_slip_of(std::string_view written, std::string_view meant) {
  if (written.size() != meant.size() || written == meant) return false;
  while (written.front() == meant.front()) written.remove_prefix(1), meant.remove_prefix(1);
  while (written.back() == meant.back()) written.remove_suffix(1), meant.remove_suffix(1);
  if (!is_digits(written) || !is_digits(meant)) return false;
  if (written.size() == 1 || (written.size() == 2 && written[0] == meant[1] && written[1] == meant[0])) return true;
  return size_of(parse_integer(written).value_or(0) - parse_integer(meant).value_or(0)) == 1;
}

Resemblance resemblance(FoldedView text, std::span<const Mention> mentions, const Bill& bill) {
  std::string rest(text.letters);
  for (const Mention& mention : mentions)
    rest.replace(mention.at, mention.length, mention.length, FoldedText::field_end);
  text.letters = rest;

  const auto serial = parse_integer(bill.serial);
  const int year = int{std::chrono::year_month_day(bill.date).year()};
  Resemblance found;
  for (const auto word : words_of(text)) {
    const auto value = word.size() >= shortest_serial ? parse_integer(word) : std::nullopt;
    if (!value || !serial || size_of(*value - year) <= 1) continue;
    if (value == serial) return {.edits = 0};
    found.has_rival |= size_of(*value - *serial) <= rival_distance;
  }
  // A rival may account for one of the edits.
  const int most_edits = (bill.number.size() >= long_number ? 2 : 1) - (found.has_rival ? 1 : 0);
  if (bill.number.size() >= distinctive_digits) found.edits = NearMatcher(bill.number).edits(text, most_edits);
  return found;
}

}  // namespace portico::banking
