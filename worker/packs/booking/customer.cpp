#include "worker/packs/booking/customer.hpp"

#include <algorithm>
#include <utility>

#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/fold.hpp"
#include "shared/text/utf8.hpp"
#include "worker/packs/booking/contact.hpp"

namespace portico::booking {
namespace {

constexpr std::size_t most_terms = 40;
constexpr std::size_t longest_term = 60;
// The end of a phone number is the same with and without a country code.
constexpr std::size_t phone_ending = 7;

std::string ending_of(const std::string& digits) {
  return digits.substr(digits.size() - std::min(digits.size(), phone_ending));
}

void add_term(std::vector<std::string>& terms, std::string_view letters) {
  const std::string term(utf8_prefix(letters, longest_term));
  if (!term.empty() && terms.size() < most_terms && !std::ranges::contains(terms, term)) terms.push_back(term);
}

void add_words(std::vector<std::string>& terms, std::string_view text, bool in_both_spellings) {
  for (const auto word : split(text, ' ')) {
    for (const auto part : word.contains('@') ? std::vector{word} : split(word, '-')) {
      add_term(terms, FoldedText(part).letters());
      if (in_both_spellings) add_term(terms, FoldedText::without_umlauts(part).letters());
    }
  }
}

std::string term_prefix(std::string_view term) { return "booking/term/" + key_part(term); }
std::string term_key(std::string_view term, Id id) { return concat(term_prefix(term), ' ', key_part(id)); }

}  // namespace

Result<Id> customer_for(Store& store, const Contact& contact) {
  const Table<Customer> customers(store);
  const auto digits = digits_of(contact.phone);
  Customer customer{.name = contact.name, .email = contact.email, .phone = contact.phone, .phone_digits = digits};
  if (!contact.email.empty()) {
    if (const auto known = customers.find("email", contact.email)) customer = *known;
  } else if (!digits.empty()) {
    auto known = customers.list({.index = "phone_digits", .equal = {key_part(digits)}, .limit = 1});
    if (!known.empty()) customer = std::move(known.front());
  }

  const auto known_terms = customer.terms.size();
  add_words(customer.terms, contact.email, false);
  add_term(customer.terms, digits);
  add_term(customer.terms, ending_of(digits));
  add_words(customer.terms, contact.name, true);
  if (customer.id == 0 || customer.terms.size() > known_terms) TRY(customers.save(customer));
  for (const auto& term : std::span(customer.terms).subspan(known_terms)) {
    store.put(term_key(term, customer.id), concat(customer.id));
  }
  return customer.id;
}

Result<> count_visit(Store& store, const Booking& booking, Status before) {
  const int visits = int{has_come(booking.status)} - int{has_come(before)};
  const int no_shows = int{booking.status == Status::no_show} - int{before == Status::no_show};
  if (!booking.customer_id || (visits == 0 && no_shows == 0)) return {};
  const Table<Customer> customers(store);
  auto customer = customers.get(*booking.customer_id);
  if (!customer) return {};
  customer->visits += visits;
  customer->no_shows += no_shows;
  return customers.save(*customer);
}

Result<std::vector<Customer>> search_customers(Store& store, std::string_view query, std::size_t limit) {
  constexpr std::size_t most_words = 5;
  constexpr std::uint32_t most_candidates = 2000;
  std::vector<std::string> words;
  if (is_phone_number(query)) {
    add_term(words, ending_of(digits_of(query)));
  } else {
    add_words(words, query, false);
  }
  if (words.empty()) return fail(Code::invalid, "query: must hold a letter or a digit");

  // The rarest word gives the candidates, and the others sift them.
  std::optional<std::vector<Row>> candidates;
  for (const auto& word : std::span(words).first(std::min(words.size(), most_words))) {
    KeyRange range = keys_under(term_prefix(word));
    range.limit = candidates ? static_cast<std::uint32_t>(candidates->size()) : most_candidates;
    auto rows = store.scan(range);
    if (!candidates || rows.size() < candidates->size()) candidates = std::move(rows);
  }
  std::vector<Customer> found;
  for (const Row& row : *candidates) {
    if (found.size() == limit) break;
    const Id id = parse_integer(row.value).value_or(0);
    auto customer = std::ranges::contains(found, id, &Customer::id) ? std::nullopt : Table<Customer>(store).get(id);
    const auto is_there = [&customer](const std::string& word) {
      return std::ranges::any_of(customer->terms, [&word](const std::string& term) { return term.starts_with(word); });
    };
    if (customer && std::ranges::all_of(words, is_there)) found.push_back(*std::move(customer));
  }
  return found;
}

void erase_customer(Store& store, const Customer& customer) {
  for (const auto& term : customer.terms) store.erase(term_key(term, customer.id));
  Table<Customer>(store).erase(customer.id);
}

}  // namespace portico::booking
