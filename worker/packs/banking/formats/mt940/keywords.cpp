#include "worker/packs/banking/formats/mt940/keywords.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "shared/text/ascii.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking::mt940 {
namespace {

enum class Meaning : std::uint8_t {
  purpose,
  type,
  end_to_end_reference,
  customer_reference,
  mandate_reference,
  creditor_id,
  purpose_code,
  return_reason,
  name,
  iban,
  bic,
  iban_bic_and_name,
  // Each of these three says whose name and account follow.
  payer,
  payee,
  ultimate_party,
  unused,
};
using enum Meaning;

using Keyword = std::pair<std::string_view, Meaning>;

constexpr Keyword sepa_keywords[]{
    {"SVWZ+", purpose},
    {"EREF+", end_to_end_reference},
    {"KREF+", customer_reference},
    {"MREF+", mandate_reference},
    {"CRED+", creditor_id},
    {"PURP+", purpose_code},
    {"IBAN+", iban},
    {"BIC+", bic},
    {"ABWA+", ultimate_party},
    {"ABWE+", ultimate_party},
    {"DEBT+", unused},
    {"COAM+", unused},
    {"OAMT+", unused},
    {"SQTP+", unused},
    {"MTLG:", purpose},
};

constexpr Keyword slash_keywords[]{
    {"/REMI/", purpose},
    {"/CDTRREF/", purpose},
    {"/TRTP/", type},
    {"/EREF/", end_to_end_reference},
    {"/PREF/", customer_reference},
    {"/MARF/", mandate_reference},
    {"/CSID/", creditor_id},
    {"/PURP/", purpose_code},
    {"/RTRN/", return_reason},
    {"/NAME/", name},
    {"/IBAN/", iban},
    {"/BIC/", bic},
    {"/CNTP/", iban_bic_and_name},
    {"/ORDP/", payer},
    {"/BENM/", payee},
    {"/ULTC/", ultimate_party},
    {"/ULTD/", ultimate_party},
    {"/ULTB/", ultimate_party},
    {"/ADDR/", unused},
    {"/ISDT/", unused},
    {"/CDTRREFTP/", unused},
    {"/OCMT/", unused},
    {"/CHGS/", unused},
    {"/EXCH/", unused},
    {"/SVCL/", unused},
};

constexpr Keyword free_text_labels[]{
    {"AUFTRAGGEBER:", name},
    {"MITTEILUNGEN:", purpose},
    {"REFERENZEN:", purpose},
    {"NAAM:", name},
    {"REK:", iban},
    {"IBAN:", iban},
    {"BIC:", bic},
    {"OMSCHRIJVING:", purpose},
    {"KENMERK:", unused},
    {"MACHTIGING:", unused},
    {"; OD:", name},
    {"; DLA:", name},
    {"; Z RACH.:", iban},
    {"; NA RACH.:", iban},
    {"; TYT.:", purpose},
};

struct Section {
  Meaning meaning;
  std::string_view value;
};

// The first section is the text before any keyword, which counts as purpose.
std::vector<Section> cut_at(std::span<const Keyword> keywords, std::string_view text) {
  std::vector<Section> sections{{.meaning = purpose, .value = text}};
  std::size_t value_start = 0;
  // Every keyword ends in one of three signs, which are rare in between.
  for (std::size_t end = 1; end <= text.size(); ++end) {
    if (const char last = text[end - 1]; last != '+' && last != '/' && last != ':') continue;
    const std::string_view passed = text.substr(value_start, end - value_start);
    const auto keyword = std::ranges::find_if(keywords, [&](const Keyword& k) { return passed.ends_with(k.first); });
    if (keyword == keywords.end()) continue;
    sections.back().value = passed.substr(0, passed.size() - keyword->first.size());
    sections.push_back({.meaning = keyword->second, .value = text.substr(end)});
    value_start = end;
  }
  return sections;
}

// The first value stays: a later one may be the payer's own text, imitating a keyword.
void fill(std::string& field, std::string value) {
  if (field.empty()) field = std::move(value);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

void fill_party(Counterpart& party, Section section) {
  if (section.meaning == iban) fill(party.iban, clean_identifier(section.value));
  if (section.meaning == bic) fill(party.bic, clean_identifier(section.value));
  if (section.meaning == name) fill(party.name, clean_reference(section.value));
  if (section.meaning == iban_bic_and_name) {
    fill(party.iban, clean_identifier(take_until(section.value, '/')));
    fill(party.bic, clean_identifier(take_until(section.value, '/')));
    fill(party.name, clean_reference(take_until(section.value, '/')));
  }
}

void fill_details(Entry& entry, Section section) {
  const auto [meaning, value] = section;
  if (meaning == purpose) add_words(entry.details.purpose, value);
  if (meaning == type) entry.details.type = clean_text(value);
  if (meaning == end_to_end_reference) fill(entry.details.end_to_end_reference, clean_reference(value));
  if (meaning == mandate_reference) fill(entry.counterpart.mandate_reference, clean_reference(value));
  if (meaning == creditor_id) fill(entry.counterpart.creditor_id, clean_reference(value));
  if (meaning == purpose_code) fill(entry.details.sepa_purpose_code, clean_text(trim(value).substr(0, 4)));
  if (meaning == return_reason) entry.details.reversal = true;
  // `:61:` has room for 16 letters of this one, and here it is whole.
  if (meaning == customer_reference) entry.details.customer_reference = clean_reference(value);
}

// Drops the slashes around a value, and the words that only say what kind of value it is.
std::string_view bare_value(std::string_view value) {
  for (const std::string_view kind : {"USTD//", "STRD/CUR/", "STRD/ISO/", "/CD/"})
    if (value.starts_with(kind)) value.remove_prefix(kind.size());
  while (value.ends_with('/')) value.remove_suffix(1);
  return value;
}

}  // namespace

void read_sepa_keywords(std::string_view text, Entry& entry) {
  // SEPA's limit. Whatever is longer has run on into text that has no keyword of its own.
  constexpr std::size_t most_reference_bytes = 35;
  for (const Section section : cut_at(sepa_keywords, text)) {
    fill_details(entry, section);
    fill_party(entry.counterpart, section);
    if (section.meaning == ultimate_party)
      fill(entry.counterpart.ultimate_name, clean_reference(section.value));
    else if (section.meaning != purpose && trim(section.value).size() > most_reference_bytes)
      add_words(entry.details.purpose, section.value);
  }
  fill(entry.counterpart.name, entry.counterpart.ultimate_name);
}

bool read_slash_keywords(std::string_view text, Entry& entry) {
  if (!text.starts_with('/')) return false;
  const std::vector<Section> sections = cut_at(slash_keywords, text);
  if (sections.size() == 1) return false;

  // Banks name both sides or only the other one, which for a direct debit is not the side that the sign suggests.
  const Meaning expected_side = entry.amount < 0 ? payee : payer;
  Counterpart other_side;
  Counterpart ultimate;
  Counterpart* party = &entry.counterpart;
  for (auto [meaning, value] : sections) {
    if (meaning == payer || meaning == payee) party = meaning == expected_side ? &entry.counterpart : &other_side;
    if (meaning == ultimate_party) party = &ultimate;
    if (meaning == iban_bic_and_name) party = &entry.counterpart;
    if (meaning == payer || meaning == payee || meaning == ultimate_party)
      meaning = value.starts_with('/') ? unused : name;
    const Section section{.meaning = meaning, .value = bare_value(value)};
    fill_details(entry, section);
    fill_party(*party, section);
  }
  if (entry.counterpart.name.empty() && entry.counterpart.iban.empty()) {
    entry.counterpart.name = other_side.name.empty() ? ultimate.name : other_side.name;
    entry.counterpart.iban = other_side.iban;
    entry.counterpart.bic = other_side.bic;
  }
  entry.counterpart.ultimate_name = ultimate.name;
  return true;
}

void read_free_text(std::string_view text, Entry& entry) {
  entry.details.purpose = text;
  const std::string upper = upper_case(text);
  const std::vector<Section> sections = cut_at(free_text_labels, upper);
  for (const auto [meaning, found] : std::span(sections).subspan(1)) {
    if (meaning == purpose) break;  // From here on the payer writes.
    std::string_view value = trim(text.substr(static_cast<std::size_t>(found.data() - upper.data()), found.size()));
    value = value.substr(0, value.find_first_of(meaning == name ? ";" : ";/ "));
    if (meaning != iban || looks_like_iban(value) || (is_digits(value) && value.size() > 6))
      fill_party(entry.counterpart, {.meaning = meaning, .value = value});
  }
}

}  // namespace portico::banking::mt940
