#include <doctest/doctest.h>

#include "tests/support/with_pack.hpp"

namespace portico::testing {
namespace {

enum class Speed : std::uint8_t { normal, express };
constexpr auto choices(Speed) { return std::array{"normal"sv, "express"sv}; }

struct OrderLine {
  std::string item;
  Money price;

  static constexpr Field fields[]{field<&OrderLine::item>("item", "What.", {.required = true, .min = 1, .max = 5}),
                                  field<&OrderLine::price>("price", "Each.", {.required = true, .min = 0})};
};

// Answers with its arguments, as it understood them.
struct Order {
  std::vector<OrderLine> lines;
  Speed speed = Speed::normal;
  std::int64_t copies = 1;
  bool gift = false;
  std::optional<Date> due;
  std::optional<Instant> call_at;
  std::optional<std::string> note;
  std::optional<Reference> customer;
  std::optional<OrderLine> extra;
  std::optional<RawJson> labels;

  static constexpr About about{"order", "Place an order.", "test", Effect::create};
  static constexpr Field fields[]{field<&Order::lines>("lines", "Goods.", {.required = true, .max = 2}),
                                  field<&Order::speed>("speed", "How fast."),
                                  field<&Order::copies>("copies", "How many.", {.min = 1, .max = 9}),
                                  field<&Order::gift>("gift", "Wrapped?"),
                                  field<&Order::due>("due", "By when."),
                                  field<&Order::call_at>("callAt", "When to ring."),
                                  field<&Order::note>("note", "Remarks."),
                                  field<&Order::customer>("customer", "For whom."),
                                  field<&Order::extra>("extra", "On top."),
                                  field<&Order::labels>("labels", "Anything.")};

  Result<Order> run(Call&) const { return *this; }
};

struct AskNobody {
  static constexpr About about{"ask_nobody", "Call an empty list of services.", "test", Effect::create, true};

  static Result<ToolOutcome> run(Call& call) {
    if (call.store.next_number("asked") > 3) return fail(Code::conflict, "ran again and again");
    return Fetch{};
  }
};

constexpr Tool tools[]{tool<Order>(), tool<AskNobody>()};
const Pack shop{.name = "shop", .toolsets = {{Door::integration, tools}}};

// One argument as the tool saw it, or the complaint.
std::string seen(const Client& client, std::string_view name, std::string_view value) {
  const auto answer =
      client.call("order", concat(name == "lines" ? "{" : R"({"lines":[],)", '"', name, "\":", value, '}'));
  return answer.error.empty() ? answer[name].dump() : answer.error;
}

TEST_CASE("one declaration gives a tool its schema and its hints") {
  TestServer server(with_pack(shop));
  const auto listed = server.integration(R"({"name":"S","slug":"s","tools":["order"]})")
                          .post(R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})");
  constexpr std::string_view line = R"("type":"object","additionalProperties":false,"required":["item","price"],
      "properties":{"item":{"type":"string","minLength":1,"maxLength":5,"description":"What."},
                    "price":{"type":"number","minimum":0,"description":"Each."}})";
  CHECK(listed["result"]["tools"].dump() == json(concat(R"([{"name":"order","description":"Place an order.",
      "annotations":{"readOnlyHint":false,"destructiveHint":false,"openWorldHint":false},
      "inputSchema":{"type":"object","additionalProperties":false,"required":["lines"],"properties":{
        "lines":{"type":"array","maxItems":2,"description":"Goods.","items":{)",
                                                        line, R"(}},
        "speed":{"type":"string","enum":["normal","express"],"default":"normal","description":"How fast."},
        "copies":{"type":"integer","minimum":1,"maximum":9,"default":1,"description":"How many."},
        "gift":{"type":"boolean","default":false,"description":"Wrapped?"},
        "due":{"type":"string","format":"date","description":"By when."},
        "callAt":{"type":"string","description":"When to ring."},
        "note":{"type":"string","description":"Remarks."},
        "customer":{"type":"string","description":"For whom."},
        "extra":{"description":"On top.",)",
                                                        line, R"(},
        "labels":{"type":"object","description":"Anything."}}}}])"))
                                                .dump());
}

TEST_CASE("each kind of argument arrives exactly, or is refused by name with the remedy") {
  TestServer server(with_pack(shop));
  const auto client = server.client();
  CHECK(client.call("order", R"({"lines":[]})").dump() == R"({"copies":1,"gift":false,"lines":[],"speed":"normal"})");
  CHECK(client.call("order").error == "lines: is required");
  CHECK(seen(client, "colour", "1").starts_with("colour: unknown argument; the known ones are lines, speed, copies"));

  CHECK(seen(client, "speed", R"("express")") == R"("express")");
  CHECK(seen(client, "speed", R"("Express")") == "speed: must be one of normal, express");
  CHECK(seen(client, "copies", "9.0") == "9");
  CHECK(seen(client, "copies", "10") == "copies: must be at most 9");
  CHECK(seen(client, "copies", "0") == "copies: must be at least 1");
  CHECK(seen(client, "copies", "1.5").starts_with("copies: must be a whole number"));
  CHECK(seen(client, "copies", "18446744073709551615").starts_with("copies: must be a whole number"));
  CHECK(seen(client, "gift", "1") == "gift: must be true or false");
  CHECK(seen(client, "due", R"("2028-02-29")") == R"("2028-02-29")");
  CHECK(seen(client, "due", R"("2027-02-29")").starts_with("due: must be a date that exists"));
  CHECK(seen(client, "callAt", R"("2027-01-01T00:30:00+01:00")") == R"("2026-12-31T23:30:00.000Z")");
  CHECK(seen(client, "note", "7") == "note: must be a string");
  CHECK(seen(client, "note", concat('"', std::string(1001, 'a'), '"')) ==
        "note: must have at most 1000 characters, not 1001");
  CHECK(seen(client, "customer", "7") == R"("7")");
  CHECK(seen(client, "labels", R"({"a":[1]})") == R"({"a":[1]})");
  CHECK(seen(client, "labels", "[1]") == "labels: must be an object");

  const auto priced = [&](std::string_view price) {
    return seen(client, "extra", concat(R"({"item":"äöüß€","price":)", price, '}'));
  };
  for (const auto* price : {"0.07", "19.99", "0.0001", "999999999999.99"}) {
    CHECK(priced(price) == concat(R"({"item":"äöüß€","price":)", price, '}'));
  }
  for (const auto* price : {"0.30000000000000004", "1e12", "1e300", "true", R"("1,50")"}) {
    CHECK(priced(price).starts_with("extra.price: must be an amount such as 1234.56"));
  }
  CHECK(priced("-0.01") == "extra.price: must be at least 0");

  CHECK(seen(client, "lines", "{}") == "lines: must be an array");
  CHECK(seen(client, "lines", "[1,2,3]") == "lines: must have at most 2 items, not 3");
  CHECK(seen(client, "lines", "[null]") == "lines[0]: must be an object");
  CHECK(seen(client, "lines", R"([{"item":"a","price":1},{"item":"b"}])") == "lines[1].price: is required");
  CHECK(seen(client, "lines", R"([{"item":"a","price":1,"x":1}])").starts_with("lines[0].x: unknown argument"));
}

TEST_CASE("arguments that a model wrapped in a string, or left empty, are understood") {
  TestServer server(with_pack(shop));
  const auto client = server.client();
  CHECK(seen(client, "copies", R"("3")") == "3");
  CHECK(seen(client, "copies", R"("10")") == "copies: must be at most 9");
  CHECK(seen(client, "copies", R"("\"3\"")") == "copies: must be a whole number");
  CHECK(seen(client, "gift", R"("true")") == "true");
  CHECK(seen(client, "lines", R"("[{\"item\":\"a\",\"price\":\"1.5\"}]")") == R"([{"item":"a","price":1.5}])");
  CHECK(seen(client, "labels", R"("{\"a\":1}")") == R"({"a":1})");
  CHECK(seen(client, "note", R"("[1]")") == R"("[1]")");

  const auto plain = client.call("order", R"({"lines":[]})").dump();
  for (const auto* name : {"speed", "copies", "gift", "due", "callAt", "customer", "extra", "labels"}) {
    for (const auto* nothing : {"null", R"("")"}) {
      CHECK(client.call("order", concat(R"({"lines":[],")", name, "\":", nothing, '}')).dump() == plain);
    }
  }
  CHECK(seen(client, "note", R"("")") == R"("")");
  CHECK(seen(client, "lines", "null") == "lines: is required");
  CHECK(seen(client, "extra", R"({"item":"","price":1})") == "extra.item: must not be empty");
}

TEST_CASE("a tool that waits for no outside call at all fails once instead of running for ever") {
  TestServer server(with_pack(shop));
  for (int attempt = 0; attempt < 4; ++attempt) {
    CHECK(server.client().call("ask_nobody").error == "ask_nobody waits for an outside call, but made none");
  }
}

}  // namespace
}  // namespace portico::testing
