#include <algorithm>
#include <map>
#include <ranges>

#include <doctest/doctest.h>

#include "shared/money.hpp"
#include "shared/text/ascii.hpp"
#include "tests/worker/banking/books/books.hpp"

namespace portico::banking::books {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view api_key = "sk-test-0123456789";

OutboundReply answer(int status, std::string body = "", NamedValues headers = {}) {
  return {Delivery::answered, {status, std::move(headers), std::move(body)}};
}

// A tenant that forgets everything between steps, and the workspace that it talks to.
struct Synced : Books {
  struct Row {
    Instant imported;
    std::string json;
  };

  std::string accounts =
      concat(R"([{"id":77,"name":"Laden","currency":"EUR","balance":1200.5,"iban":")", shop_iban, "\"}]");
  std::map<std::int64_t, Row> rows;
  std::vector<std::int64_t> offsets;
  std::string last_url;
  // May answer a request for transactions in the workspace's place.
  std::function<std::optional<OutboundReply>(std::int64_t offset)> fault;

  Synced() {
    forgetful = true;
    network = [this](const OutboundRequest& request) { return serve(request); };
  }

  void put(std::int64_t id, std::string_view amount, std::string_view purpose, std::string_view more = "") {
    rows[id] = {host.time, concat(R"({"id":)", id, R"(,"accountId":77,"currency":"EUR","amount":)", amount,
                                  R"(,"bookingDate":"2026-03-03T00:00:00.000Z","purpose":")", purpose, '"', more, '}')};
  }
  void put_many(int count) {
    for (int n = 1; n <= count; ++n) put(7'000'000'000 + n, "-3.5", "Kaffee");
  }

  [[nodiscard]] OutboundReply page(std::int64_t offset, Instant since = {}) const {
    auto chosen = rows | std::views::values | std::views::filter([&](const Row& row) { return row.imported >= since; });
    const auto json = chosen | std::views::drop(offset) | std::views::take(250) | std::views::transform(&Row::json);
    return answer(200, concat('[', join(std::ranges::to<std::vector>(auto(json)), ","), ']'));
  }

  OutboundReply serve(const OutboundRequest& request) {
    const auto& url = last_url = request.url;
    if (find_value(request.headers, "authorization") != concat("Bearer ", api_key))
      return answer(401, request.headers[0].second);
    if (!url.starts_with("https://api.kontoflux.io/v1/w1/")) return answer(404);
    if (url.contains("/key/scope")) return answer(200, "{}");
    if (url.contains("/accounts?")) return answer(200, accounts);
    if (url.contains("/categories?")) {
      return answer(200, R"([{"id":2,"name":"Gastronomie","children":null},
                             {"id":1,"name":"Freizeit","children":[{"id":2,"name":"Gastronomie"}]}])");
    }
    const auto query = parse_form(url.substr(url.find('?') + 1)).value_or(NamedValues{});
    const auto offset = offsets.emplace_back(parse_integer(find_value(query, "offset").value_or("")).value_or(0));
    if (auto reply = fault ? fault(offset) : std::nullopt) return *reply;
    return page(offset, parse_instant(find_value(query, "importedAfter").value_or("")).value_or(Instant{}));
  }

  testing::Answer connect(std::string_view more = "", std::string_view key = api_key) {
    auto connected = admin("connect_kontoflux", concat(R"({"workspaceId":"w1","apiKey":")", key, '"', more, '}'));
    wait(10s);
    return connected;
  }
  testing::Answer status() { return admin("get_kontoflux_status"); }
  std::string last_error() { return std::string(status()["lastError"]["message"].text().value_or("")); }
  std::int64_t count() { return admin("export_transactions")["rows"].integer().value_or(-1); }
};

TEST_CASE("Mina connects Kontoflux, and her accounts, categories and payments arrive") {
  Synced books;
  books.put(1, "-19.35", "Mittag", R"(,"category":{"id":2,"name":"Gastronomie"},"counterpart":{"name":"Café Süd"})");
  books.put(2, "-900", "Büromiete", R"(,"category":{"id":2},"originalAmount":-850.1,"originalCurrency":"CHF")");
  books.put(3, "1000", "PayPal", R"(,"currency":"JPY","paypal":{"invoiceNumber":"INV-77","fee":-40,"net":960})");
  CHECK(books.connect()["connected"].boolean() == true);

  CHECK(books.admin("get_accounts").each("name") == "Laden Laden JPY");
  CHECK(books.admin("get_accounts")[0]["balance"].dump() == "1200.5");
  const auto all = books.transactions();
  CHECK(all.each("amount") == "-19.35 -900.0 1000");
  CHECK(all[0]["parentCategory"]["name"].text() == "Freizeit");
  CHECK(all[1]["originalAmount"].dump() == "-850.1");
  CHECK(books.categories() == "Gastronomie|Rent|none");
  CHECK(books.admin("search_transactions", R"({"query":"INV-77"})").each("currency") == "JPY");
  CHECK(all[0]["paypal"].dump() + all[2]["paypal"].dump() == R"(null{"fee":-40,"invoiceNumber":"INV-77","net":960})");
  CHECK(books.status()["nextSyncAt"].text() == "2027-01-04T10:30:00.000Z");
  CHECK(books.admin("check_kontoflux_key").dump() == R"({"accepted":true})");
  CHECK_FALSE(books.status().dump().contains(api_key));
  CHECK_FALSE(books.stores(api_key));
  CHECK(books.host.logged.empty());
}

TEST_CASE("A connection that cannot work is refused, and nothing is stored") {
  Synced books;
  for (const auto* url : {"http://bank.example", "http://localhost.example", "http://localhost:80@bank.example",
                          "https://a.example/?b", "https://", "ftp://localhost"}) {
    CHECK(books.connect(concat(R"(,"baseUrl":")", url, '"')).error.starts_with("baseUrl: must be"));
  }
  CHECK(books.connect(R"(,"workspaceId":"../w2")").error.starts_with("workspaceId: must be"));
  CHECK(books.connect("", R"(sk-1\r\nx: y)").error.starts_with("apiKey: must be one word"));
  CHECK(books.last_url == "");

  const auto refused = books.connect("", "sk-wrong").error;
  CHECK(refused.starts_with("Kontoflux refused the key (HTTP 401)"));
  CHECK_FALSE(refused.contains("sk-wrong"));
  books.network = nullptr;
  CHECK(books.connect().error.starts_with("this host makes no outside calls"));
  CHECK(books.status()["connected"].boolean() == false);
  CHECK(books.admin("sync_kontoflux").error == "Kontoflux is not connected; call connect_kontoflux");
}

TEST_CASE("Later syncs overlap by a day, add what is new, and take in corrections") {
  Synced books;
  books.put(1, "-5", "vorläufig", R"(,"counterpart":{"name":"Irrtum"},"category":{"id":2})");
  books.connect();
  books.admin("set_transaction_category", R"({"transactionIds":[5000000001],"category":"Travel"})");
  books.admin("delete_category", concat(R"({"id":)", books.category_id("Gastronomie"), '}'));
  books.put(1, "-5.5", "endgültig", R"(,"category":{"id":1})");
  books.put(2, "8", "neu", R"(,"category":{"id":2})");
  books.wait(1h);

  CHECK(books.last_url.ends_with("&sortBy=_id&order=asc&importedAfter=2027-01-03T09%3A30%3A00.000Z"));
  books.wait(3h);
  const auto all = books.transactions();
  CHECK(all.each("id") == "5000000001 5000000002");
  CHECK(all.each("amount") == "-5.5 8.0");
  CHECK(all.each("purpose") == "endgültig neu");
  CHECK(books.categories() == "Travel|none");
  CHECK_FALSE(books.stores("Irrtum"));
  CHECK(books.admin("list_imports").each("added") == "2");
}

TEST_CASE("A full sync finds what Kontoflux has deleted, and Mina removes it unless a bank file has it") {
  Synced books;
  books.import(mt940({{3, -3'50, "Kaffee"}}));
  books.put_many(300);
  books.connect();
  const auto sync_all = [&] {
    books.admin("sync_kontoflux", R"({"full":true})");
    books.wait(10s);
    return books.status()["deletedTransactionIds"].dump();
  };
  CHECK(sync_all() == "[]");
  for (const int n : {1, 100, 252, 300}) books.rows.erase(7'000'000'000 + n);
  CHECK(sync_all() == "[5000000001,5000000100,5000000252,5000000300]");
  books.put(7'000'000'100, "-3.5", "Kaffee");
  CHECK(sync_all() == "[5000000001,5000000252,5000000300]");
  CHECK(books.count() == 300);

  CHECK(books.admin("remove_kontoflux_deletions").dump() == R"({"kept":1,"removed":2,"removedAccountIds":[]})");
  CHECK(sync_all() == "[]");
  CHECK(books.status()["deletedCount"].integer() == 0);
  CHECK(books.count() == 298);
}

TEST_CASE("Payments from a file are not doubled, and equal payments on different pages stay apart") {
  Synced books;
  const Payment coffee{3, -3'50, "Kaffee"};
  const auto file = books.import(mt940({coffee, coffee}));
  books.put_many(600);
  books.connect();
  CHECK(books.offsets == std::vector<std::int64_t>{0, 240, 480});
  CHECK(books.count() == 600);
  CHECK(books.admin("get_accounts").each("id") == "1");
  CHECK(books.admin("import_statement", notification({coffee, coffee, coffee}))["added"].integer() == 0);
  CHECK(books.undo(file)["removed"].integer() == 0);

  books.connect(R"(,"startOver":true)");
  CHECK(books.count() == 600);
}

TEST_CASE("A failing Kontoflux is asked ever more rarely, and the sync goes on from its last page") {
  Synced books;
  books.put_many(600);
  OutboundReply failure = answer(500);
  books.fault = [&](std::int64_t offset) { return offset == 240 ? std::optional(failure) : std::nullopt; };
  books.connect();
  CHECK(books.count() == 250);
  CHECK(books.last_error() == "Kontoflux answered HTTP 500");
  books.wait(1h);
  CHECK(books.status()["lastError"]["inARow"].integer() == 6);

  const std::pair<OutboundReply, std::string_view> failures[]{
      {{Delivery::unknown, {}, "no answer within 20000 ms"}, "Kontoflux did not answer: no answer within 20000 ms"},
      {answer(200, "<html>"), "Kontoflux's answer is not JSON that can be read"},
      {answer(200, "{}"), "Kontoflux's answer is not a list of transactions"},
      {answer(200, R"([{"id":2},{"id":1}])"), "Kontoflux did not list transactions in id order"},
      {books.page(0), "Kontoflux repeated a page of transactions at offset 240"}};
  for (const auto& [reply, message] : failures) {
    failure = reply;
    books.wait(48h);
    CHECK(books.last_error() == message);
  }
  CHECK(books.offsets.size() < 60);
  CHECK(std::ranges::count(books.offsets, 0) == 1);

  books.fault = nullptr;
  books.admin("sync_kontoflux");
  books.wait(10s);
  CHECK(books.count() == 600);
  CHECK(books.last_error() == "");
}

TEST_CASE("Retry-After is obeyed, even by a person in a hurry") {
  for (const auto* header : {"7200", "Mon, 04 Jan 2027 11:30:00 GMT"}) {
    Synced books;
    books.fault = [&](std::int64_t) { return answer(429, "", {{"retry-after", header}}); };
    books.connect();
    CHECK(books.admin("sync_kontoflux")["nextSyncAt"].text() == "2027-01-04T11:30:00.000Z");
    books.wait(119min);
    CHECK(books.offsets.size() == 1);
  }
}

TEST_CASE("No payment is skipped when earlier ones are deleted between two pages") {
  for (const int deleted : {5, 100}) {
    Synced books;
    books.put_many(400);
    books.fault = [&](std::int64_t offset) {
      if (offset > 0 && books.rows.size() == 400)
        books.rows.erase(books.rows.begin(), std::next(books.rows.begin(), deleted));
      return std::nullopt;
    };
    books.connect();
    books.wait(5min);
    CHECK(books.count() == 400);
    CHECK(books.status()["lastSuccessAt"].exists());
  }
}

TEST_CASE("Rows that cannot be read stay on show until they can") {
  Synced books;
  books.accounts.insert(books.accounts.size() - 1, concat(R"(,{"id":78,"currency":"EUR","iban":")", shop_iban, "\"}"));
  books.put(1, "1.005", "too exact");
  books.put(2, "2", "good");
  books.put(3, "3", "twin", R"(,"accountId":78)");
  books.put(4, "4", "no day", R"(,"bookingDate":"soon")");
  books.connect();
  books.wait(48h);
  const auto reasons = [&] { return testing::Answer{testing::json(books.status()["rejected"].dump())}; };
  CHECK(books.transactions().each("purpose") == "good");
  CHECK(reasons().each("row") == "transactions, id 1 transactions, id 3 transactions, id 4 accounts, id 78");
  CHECK(reasons()[0]["reason"].text() == "amount is not an exact amount of EUR");

  books.rows[1].json.replace(books.rows[1].json.find("1.005"), 5, "1");
  books.admin("sync_kontoflux", R"({"full":true})");
  books.wait(10s);
  CHECK(books.transactions().each("purpose") == "good too exact");
  CHECK(reasons().size() == 3);
}

TEST_CASE("Mina disconnects in the middle of a sync, connects again, and at last removes it all") {
  Synced books;
  books.put_many(300);
  books.fault = [&](std::int64_t offset) {
    if (offset > 0) books.admin("disconnect_kontoflux");
    return std::nullopt;
  };
  books.connect();
  books.wait(24h);
  CHECK(books.offsets.size() == 2);
  CHECK(books.count() == 250);
  CHECK(books.admin("check_kontoflux_key").error.starts_with("Kontoflux is not connected"));

  books.fault = nullptr;
  const auto import_id = books.connect()["importId"].dump();
  CHECK(books.count() == 300);
  CHECK(books.undo(import_id).error.ends_with("first call disconnect_kontoflux"));
  books.admin("disconnect_kontoflux");
  CHECK(books.undo(import_id).dump() == R"({"kept":0,"removed":300,"removedAccountIds":[1]})");
  books.connect();
  CHECK(books.count() == 300);
}

}  // namespace
}  // namespace portico::banking::books
