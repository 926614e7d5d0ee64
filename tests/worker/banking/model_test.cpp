// Random questions about a ledger of several segments, answered by the tools and by looking at every payment.
#include <array>
#include <functional>
#include <random>

#include <doctest/doctest.h>

#include "shared/json/writer.hpp"
#include "tests/support/text_model.hpp"
#include "tests/worker/banking/books.hpp"

namespace portico::testing::books {
namespace {

using std::chrono::days;
using std::chrono::hours;

constexpr std::array words{"Rechnung", "Miete", "Abschlag", "Lotto", "Otto", "Boot Tom", "Kd-Nr 77", "danke"};
constexpr std::array own_ibans{shop_iban, private_iban, mill_iban};
constexpr std::array other_ibans{cafe_iban, mill_iban, std::string_view()};
constexpr Date first_day = std::chrono::year(2026) / 1 / 1;

struct Known {
  std::int64_t id = 0;
  std::int64_t account = 0;
  Instant booked, valued, imported;
  Payment payment;
  std::vector<TextModel> fields;
};

// What a question asks, as arguments and as a test.
struct Inquiry {
  JsonWriter arguments;
  std::vector<std::function<bool(const Known&)>> tests;
  std::size_t offset = 0;
  std::size_t limit = 0;
};

class Model {
 public:
  Model() {
    for (std::size_t file = 0; file < 6; ++file) add_file(file);
    adviser_ = server_.integration(R"({"name":"Adviser","slug":"adviser","allTools":true,"accountIds":[1,3]})");
  }

  void check_list() {
    Inquiry inquiry = begin(40);
    bound(inquiry, "valuedAfter", "valuedBefore", &Known::valued);
    bound(inquiry, "importedAfter", "importedBefore", &Known::imported);
    if (roll(4) == 0) {
      const auto iban = other_ibans[roll(2)];
      inquiry.arguments.member("counterpartIban", iban);
      inquiry.tests.emplace_back([iban](const Known& row) { return row.payment.iban == iban; });
    }
    const auto sort = roll(5);
    const bool ascending = roll(2) == 0;
    inquiry.arguments.member("sortBy", std::array{"_id", "amount", "bookingDate", "valueDate", "importDate"}[sort]);
    inquiry.arguments.member("order", ascending ? "asc" : "desc");
    compare("get_transactions", inquiry, ascending, [&](const Known& row) {
      const auto time = [](Instant instant) -> std::int64_t { return instant.time_since_epoch().count(); };
      const auto key = std::array{row.id, row.payment.cents, time(row.booked), time(row.valued), time(row.imported)};
      return std::optional(ascending ? key[sort] : -key[sort]);
    });
  }

  void check_search() {
    Inquiry inquiry = begin(50);
    std::string query;
    std::vector<TextModel> terms;
    const Payment& sample = any_row().payment;
    const auto text = concat(sample.purpose, ' ', sample.name, ' ', sample.reference);
    const auto sample_words = split(text, ' ');
    for (auto left = 1 + roll(3); left > 0; --left) {
      const auto word = sample_words[roll(sample_words.size())];
      const auto piece = word.substr(roll(std::min(word.size(), 2UZ)), 3 + roll(12));
      query += concat(piece, ' ');
      terms.emplace_back(piece);
    }
    inquiry.arguments.member("query", query);
    compare("search_transactions", inquiry, false, [&](const Known& row) {
      const bool has_all = std::ranges::all_of(terms, [&](const TextModel& term) {
        return std::ranges::any_of(row.fields, [&](const TextModel& field) { return field.has(term); });
      });
      return has_all ? std::optional<std::int64_t>(0) : std::nullopt;
    });
  }

  void check_match() {
    Inquiry inquiry = begin(50);
    auto query = roll(4) == 0 ? name() : invoice_number();
    if (roll(2) == 0) query[roll(query.size())] = '7';
    inquiry.arguments.member("query", query).member("mode", "match");
    const auto pattern = TextModel(query).letters;
    compare("search_transactions", inquiry, false, [&](const Known& row) {
      auto edits = std::ssize(pattern);
      for (const TextModel& field : row.fields) edits = std::min<std::ptrdiff_t>(edits, field.edits(pattern));
      return edits <= std::ssize(pattern) / 4 ? std::optional<std::int64_t>(edits) : std::nullopt;
    });
  }

  int full_answers = 0;

 private:
  std::size_t roll(std::size_t sides) { return dice_() % sides; }
  const Known& any_row() { return rows_[roll(rows_.size())]; }
  std::string name() { return concat(words[roll(words.size())], " Handel ", roll(90)); }
  std::string invoice_number() {
    const auto gap = std::array{"-", " ", "", "/"}[roll(4)];
    return concat("RE", gap, 2026, gap, 1000 + roll(400));
  }

  // The files come out of date order, and are large enough for three segments and two pages of parties.
  void add_file(std::size_t file) {
    const auto account = file % own_ibans.size();
    Statement statement{.iban = own_ibans[account]};
    for (int count = 0; count < 400; ++count) {
      const Date booked = first_day + days(file * 5 % 6 * 30 + roll(25));
      const Date valued = booked + days(roll(5)) - days(2);
      const Payment& payment =
          statement.payments.emplace_back(Payment{.date = to_text(booked),
                                                  .cents = static_cast<std::int64_t>(roll(300)) * 50 - 7'475,
                                                  .purpose = concat(words[roll(words.size())], ' ', invoice_number()),
                                                  .name = name(),
                                                  .iban = other_ibans[roll(other_ibans.size())],
                                                  .value_date = to_text(valued),
                                                  .reference = roll(5) == 0 ? invoice_number() : ""});
      rows_.push_back({5'000'000'001 + std::ssize(rows_),
                       static_cast<std::int64_t>(account) + 1,
                       booked,
                       valued,
                       server_.host.time,
                       payment,
                       {TextModel(payment.purpose), TextModel(payment.name), TextModel(payment.reference)}});
    }
    CHECK(deliver(server_, camt053(statement)) == "400 added, 0 duplicates");
    server_.wait(hours(7));
  }

  // Bounds lie on a payment's own time, or just beside it.
  void bound(Inquiry& inquiry, std::string_view from_name, std::string_view to_name, Instant Known::* time) {
    const auto near = [&] { return any_row().*time + Duration(roll(3)) - Duration(1); };
    std::array ends{near(), near()};
    std::ranges::sort(ends);
    if (roll(4) == 0) {
      inquiry.arguments.member(from_name, ends[0]);
      inquiry.tests.emplace_back([=](const Known& row) { return row.*time >= ends[0]; });
    }
    if (roll(4) == 0) {
      inquiry.arguments.member(to_name, ends[1]);
      inquiry.tests.emplace_back([=](const Known& row) { return row.*time <= ends[1]; });
    }
  }

  Inquiry begin(std::size_t largest_page) {
    Inquiry inquiry{.offset = roll(std::array{1UZ, 1UZ, 20UZ, 1500UZ}[roll(4)]), .limit = 1 + roll(largest_page)};
    inquiry.arguments.begin_object().member("offset", inquiry.offset).member("limit", inquiry.limit);
    bound(inquiry, "startDate", "endDate", &Known::booked);
    if (roll(4) == 0) {
      const std::int64_t account = roll(2) == 0 ? 1 : 3;
      inquiry.arguments.member("accountId", account);
      inquiry.tests.emplace_back([account](const Known& row) { return row.account == account; });
    }
    return inquiry;
  }

  // `rank` is empty for a row that does not fit; lower comes first.
  void compare(std::string_view tool, Inquiry& inquiry, bool ids_ascend,
               const std::function<std::optional<std::int64_t>(const Known&)>& rank) {
    const bool as_adviser = roll(3) == 0;
    std::vector<std::pair<std::int64_t, std::int64_t>> hits;
    for (const Known& row : rows_) {
      if (as_adviser && row.account == 2) continue;
      if (!std::ranges::all_of(inquiry.tests, [&](const auto& test) { return test(row); })) continue;
      if (const auto place = rank(row)) hits.emplace_back(*place, ids_ascend ? row.id : -row.id);
    }
    std::ranges::sort(hits);
    std::vector<std::string> ids;
    for (auto at = inquiry.offset; at < hits.size() && ids.size() < inquiry.limit; ++at) {
      ids.push_back(concat(std::abs(hits[at].second)));
    }
    full_answers += ids.size() == inquiry.limit ? 1 : 0;

    if (roll(10) == 0) server_.restart();
    const auto arguments = inquiry.arguments.end_object().take();
    CHECK_MESSAGE((as_adviser ? adviser_ : server_.client()).call(tool, arguments).each("id") == join(ids, " "),
                  arguments);
  }

  std::mt19937 dice_{2026};
  TestServer server_;
  Client adviser_{};
  std::vector<Known> rows_;
};

TEST_CASE("list, search and match agree with a look at every payment") {
  Model model;
  for (int round = 0; round < 120; ++round) model.check_list();
  CHECK(std::exchange(model.full_answers, 0) > 40);
  for (int round = 0; round < 80; ++round) model.check_search();
  CHECK(std::exchange(model.full_answers, 0) > 15);
  for (int round = 0; round < 30; ++round) model.check_match();
  CHECK(model.full_answers > 10);
}

}  // namespace
}  // namespace portico::testing::books
