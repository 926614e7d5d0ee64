#include <doctest/doctest.h>

#include "tests/support/rows_read.hpp"
#include "tests/worker/banking/books/books.hpp"

namespace portico::banking::books {
namespace {

constexpr int segment = 1024;

// Payments of one party, in as many segments.
std::string history(int segments) {
  std::vector<Payment> payments;
  for (int number = 1; number <= segments * segment; ++number) payments.push_back({1, number, "a", "Otto"});
  return mt940(payments);
}

TEST_CASE("Categorising a transaction by hand reads no more in a long ledger") {
  const auto rows_read_with = [](int segments) {
    Books books;
    books.import(history(segments));
    books.restart();
    return testing::rows_read_by([&] {
      const auto answer =
          books.admin("set_transaction_category", R"({"transactionIds":[5000000002],"category":"Sales"})");
      CHECK(answer["changed"].dump() == "1");
    });
  };
  CHECK(rows_read_with(4) == rows_read_with(1));
}

TEST_CASE("Adding details to the latest transaction reads no more in a long ledger") {
  const auto rows_read_with = [](int segments) {
    Books books;
    books.import(history(segments));
    books.import(mt940({{20, -5'00, "b", "Otto"}}));
    books.restart();
    const auto rows = testing::rows_read_by([&] { books.import(notification({{20, -5'00, "b, in full", "Otto"}})); });
    CHECK(books.stores("b, in full"));
    return rows;
  };
  CHECK(rows_read_with(4) == rows_read_with(2));
}

}  // namespace
}  // namespace portico::banking::books
