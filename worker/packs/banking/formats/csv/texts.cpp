#include "worker/packs/banking/formats/csv/texts.hpp"

#include <algorithm>

#include "shared/text/ascii.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/banking/formats/csv/words.hpp"
#include "worker/packs/banking/formats/mt940/keywords.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::csv {
namespace {

using enum Role;

// Banks cut a purpose into lines of 27 letters, in the middle of words and invoice numbers.
std::string unwrapped(const std::vector<std::string_view>& lines) {
  constexpr std::size_t full_line = 27;
  std::string text;
  for (const std::string_view line : lines) {
    text += line;
    if (count_code_points(line) != full_line) text += ' ';
  }
  return clean_text(text);
}

// comdirect: `Empfänger: Eva MeierKto/IBAN: DE… BLZ/BIC: … Buchungstext: Miete`.
void read_leading_labels(Entry& entry) {
  const std::string text = entry.details.purpose;
  std::string_view rest = text;
  const auto take = [&rest](std::string_view label) -> std::string_view {
    if (!rest.starts_with(label)) return {};
    rest.remove_prefix(label.size());
    const std::size_t end = std::min({rest.find("Kto/IBAN:"), rest.find("BLZ/BIC:"), rest.find("Buchungstext:")});
    const std::string_view value = rest.substr(0, end);
    rest.remove_prefix(value.size());
    return value;
  };
  const std::string_view from = take("Auftraggeber:");
  const std::string_view to = take("Empfänger:");
  const std::string_view account_number = take("Kto/IBAN:");
  const std::string_view bank = take("BLZ/BIC:");
  // Without that label, nothing says where the name ends and the purpose starts.
  if (constexpr std::string_view label = "Buchungstext:"; rest.starts_with(label))
    entry.details.purpose = clean_text(rest.substr(label.size()));
  if (rest.size() == text.size()) return;
  entry.counterpart.name = clean_text(from.empty() || (entry.amount < 0 && !to.empty()) ? to : from);
  entry.counterpart.iban = clean_identifier(account_number);
  entry.counterpart.bic = clean_identifier(bank);
}

// Commerzbank: `Eva Meier GENODEF1M04 DE… Miete`. The purpose keeps all of it.
void read_leading_party(Entry& entry) {
  const std::string& text = entry.details.purpose;
  const auto words = split(text, ' ');
  for (std::size_t at = 1; at + 1 < words.size(); ++at) {
    if (!looks_like_bic(words[at]) || !looks_like_iban(words[at + 1])) continue;
    entry.counterpart.name = clean_text({text.data(), words[at].data()});
    entry.counterpart.bic = words[at];
    entry.counterpart.iban = words[at + 1];
    return;
  }
}

void read_type_and_purpose(Entry& entry, const Rows& rows) {
  const Columns& columns = rows.columns();
  auto lines = split(rows[purpose], '\n');
  for (const std::size_t column : columns.purpose_lines) lines.push_back(rows.row()[column]);
  entry.details.type = clean_text(rows[type]);

  const bool has_purpose = columns.has(purpose) || !columns.purpose_lines.empty();
  const bool has_type = columns.has(type) && key_of(columns.title(type)) != "umsatztyp";
  if (has_purpose && !has_type && columns.has(booking_text)) {
    entry.details.type = clean_text(rows[booking_text]);
  } else if (lines.empty()) {
    lines = split(rows[booking_text], '\n');
  } else if (!has_type && lines.size() > 1 && key_of(columns.title(purpose)).starts_with("vorgang")) {
    entry.details.type = clean_text(lines.front());
    lines.erase(lines.begin());
  }
  entry.details.purpose = unwrapped(lines);
}

void fill(std::string& field, std::string value) {
  if (!value.empty()) field = std::move(value);
}

}  // namespace

void describe(Entry& entry, const Rows& rows) {
  const Columns& columns = rows.columns();
  read_type_and_purpose(entry, rows);
  if (entry.details.purpose.contains("SVWZ+")) {
    mt940::read_sepa_keywords(std::exchange(entry.details.purpose, {}), entry);
  } else if (!columns.has(name) && !columns.has(payee)) {
    read_leading_labels(entry);
    if (entry.counterpart.name.empty()) read_leading_party(entry);
  }

  // Where payer and payee are both given, one of them is the account's holder.
  const auto [other, own] = entry.amount < 0 ? std::pair(payee, payer) : std::pair(payer, payee);
  Counterpart& party = entry.counterpart;
  fill(party.name, clean_text(rows[columns.has(other) ? other : own]));
  fill(party.name, clean_text(concat(rows[name], ' ', rows[name_continued])));
  fill(party.iban, clean_identifier(rows[iban]));
  fill(party.bic, clean_identifier(rows[bic]));
  fill(party.creditor_id, clean_identifier(rows[creditor_id]));
  fill(party.mandate_reference, clean_reference(rows[mandate_reference]));
  fill(entry.details.end_to_end_reference, clean_reference(rows[end_to_end_reference]));
  fill(entry.details.customer_reference, clean_reference(rows[customer_reference]));
}

}  // namespace portico::banking::csv
