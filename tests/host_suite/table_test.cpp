#include "shared/store/table.hpp"

#include <limits>

#include <doctest/doctest.h>

#include "shared/schema/write_json.hpp"
#include "tests/host_suite/suite.hpp"

namespace portico::testing {
namespace {

TEST_SUITE_BEGIN("host");

enum class State : std::uint8_t { open, paid };
constexpr auto choices(State) { return std::array{"open"sv, "paid"sv}; }

struct Line {
  std::string text;
  Money price;

  static constexpr Field fields[]{computed<&Line::text>("text"), computed<&Line::price>("price")};
};

struct Bill : Record {
  using Base = Record;
  std::string number;
  State state = State::open;
  std::optional<Date> due;
  std::vector<Line> lines;

  static constexpr std::string_view table = "bill";
  static constexpr Field fields[]{computed<&Bill::number>("number"), computed<&Bill::state>("state"),
                                  computed<&Bill::due>("due"), computed<&Bill::lines>("lines")};
  static constexpr Index indexes[]{{.fields = {"number"}, .unique = true}, {.fields = {"state", "due"}}};
};

// The same table as a later build declares it.
struct LaterBill : Record {
  using Base = Record;
  std::int64_t reminders = 2;
  std::string number;

  static constexpr std::string_view table = "bill";
  static constexpr Field fields[]{computed<&LaterBill::reminders>("reminders"), computed<&LaterBill::number>("number")};
};

std::string numbers_of(const std::vector<Bill>& bills) {
  std::string numbers;
  for (const auto& bill : bills) numbers += bill.number;
  return numbers;
}

TEST_CASE("a record comes back whole, also under a later declaration") {
  ScratchHost host;
  Store store(host);
  Bill bill{
      .number = "Nr. ü 1", .state = State::paid, .due = parse_date("1969-12-31"), .lines = {{"", {-5, 3}}, {"b", {}}}};
  CHECK(Table<Bill>(store).save(bill));
  store.commit();

  Store restarted(host);
  CHECK(to_json(Table<Bill>(restarted).get(1).value_or(Bill{})).text == to_json(bill).text);
  const auto later = Table<LaterBill>(restarted).get(1).value_or(LaterBill{});
  CHECK(later.number == "Nr. ü 1");
  CHECK(later.reminders == 2);
}

TEST_CASE("indexes follow each save and delete") {
  ScratchHost host;
  Store store(host);
  const Table<Bill> bills(store);
  for (const auto& [number, due] :
       {std::pair{"A", "2027-03-01"}, {"B", "2027-01-01"}, {"C", ""}, {"D", "2027-02-01"}}) {
    CHECK(bills.add({.number = number, .due = parse_date(due)}));
  }
  store.commit();
  CHECK(numbers_of(bills.where("state", State::open)) == "CBDA");
  CHECK(numbers_of(bills.list({.index = "state",
                               .equal = {key_part(State::open)},
                               .from = key_part(*parse_date("2027-01-01")),
                               .before = key_part(*parse_date("2027-03-01")),
                               .reverse = true})) == "DB");

  auto bill = bills.get(2).value_or(Bill{});
  bill.number = "A";
  CHECK(bills.save(bill).error_or(Error{}).message == "number: already taken; choose another");
  bill.number = "E";
  bill.state = State::paid;
  CHECK(bills.save(bill));
  CHECK(bill.version == 2);
  CHECK(bills.find("number", "B") == nullptr);
  CHECK(numbers_of(bills.where("state", State::paid)) == "E");

  for (Id id = 1; id <= 4; ++id) bills.erase(id);
  store.commit();
  CHECK(host.everything().size() == 1);
  CHECK(bills.add({}).value_or(Bill{}).id == 5);
}

TEST_CASE("an index that a later build declares is filled by saving each record again") {
  ScratchHost host;
  Store store(host);
  for (const auto* number : {"A", "B", "A"}) CHECK(Table<LaterBill>(store).add({.number = number}));
  const Table<Bill> bills(store);
  std::string saved;
  for (auto& bill : bills.list()) saved += bills.save(bill) ? bill.number : "-";
  CHECK(saved == "AB-");
  CHECK(numbers_of(bills.where("state", State::open)) == "AB");
  CHECK(bills.find("number", "B") != nullptr);
}

TEST_CASE("key parts sort as their values do") {
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  std::vector<std::string> numbers;
  for (const std::int64_t number :
       std::initializer_list<std::int64_t>{-most - 1, -257, -256, -17, -16, -1, 0, 15, 16, most}) {
    numbers.push_back(key_part(number));
  }
  CHECK(std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end());
  std::vector<std::string> texts;
  for (const auto* text : {"", "\n", " ", "!", "\"", "a", "a b", "aa", "}", "~", "ä"})
    texts.push_back(key_part(text) + ' ');
  CHECK(std::ranges::adjacent_find(texts, std::greater_equal()) == texts.end());
}

TEST_SUITE_END();

}  // namespace
}  // namespace portico::testing
