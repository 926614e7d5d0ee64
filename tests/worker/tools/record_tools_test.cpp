#include "worker/tools/record_tools.hpp"

#include <doctest/doctest.h>

#include "tests/support/with_pack.hpp"

namespace portico::testing {
namespace {

struct Receipt : Record {
  using Base = Record;
  std::string title;
  Id account = 1;
  bool booked = false;
  std::optional<std::string> remark;
  std::string shelf;
  std::string link;

  static constexpr std::string_view table = "paper_receipt";
  static constexpr Field fields[]{field<&Receipt::title>("title", "Unique.", {.required = true, .min = 1}),
                                  field<&Receipt::account>("accountId", "Paid from.", {.filter = true}),
                                  field<&Receipt::booked>("booked", "Final.", {.filter = true}),
                                  field<&Receipt::remark>("remark", "Anything."),
                                  secret<&Receipt::shelf>("shelf"),
                                  computed<&Receipt::link>("link")};
  static constexpr Index indexes[]{{.fields = {"title"}, .unique = true}, {.fields = {"accountId"}}};

  [[nodiscard]] bool visible_to(const Call& call) const { return call.caller.bank_accounts.contains(account); }
  Result<> check(Call&) {
    shelf = "cellar";
    if (booked && remark) return fail(Code::invalid, "remark: a booked receipt has none");
    return {};
  }
  Result<> on_delete(Call&) const {
    if (booked) return fail(Code::conflict, "id: it is booked");
    return {};
  }
  void present(const Call&) { link = concat("/receipts/", id); }
};

constexpr Tool tools[]{list_tool<Receipt>("receipts", "test", "List."), get_tool<Receipt>("receipt", "test", "Read."),
                       create_tool<Receipt>("add_receipt", "test", "Add."),
                       update_tool<Receipt>("change_receipt", "test", "Change."),
                       delete_tool<Receipt>("drop_receipt", "test", "Delete.")};
const Pack receipts{.name = "receipts", .toolsets = {{Door::integration, tools}}};

// With the demo's two accounts.
ServerOptions office() {
  auto options = with_pack(receipts);
  options.demo = "data";
  return options;
}

constexpr std::string_view only_first_account = R"({"name":"A","slug":"a","allTools":true,"accountIds":[1]})";

TEST_CASE("Mina adds, corrects and deletes a receipt, and what is refused changes nothing") {
  TestServer server(office());
  const auto mina = server.client();
  CHECK(mina.call("add_receipt", R"({"title":"Paint","remark":"blue"})").dump() == json(R"({"id":1,"version":1,
      "createdAt":"2027-01-04T09:30:00.000Z","updatedAt":"2027-01-04T09:30:00.000Z",
      "title":"Paint","accountId":1,"booked":false,"remark":"blue","link":"/receipts/1"})")
                                                                                       .dump());
  CHECK(mina.call("add_receipt", R"({"title":"Paint"})").error == "title: already taken; choose another");
  for (const auto* name : {"id", "version", "shelf", "link"}) {
    CHECK(mina.call("add_receipt", concat(R"({"title":"B",")", name, R"(":"1"})")).error.contains("unknown argument"));
  }

  server.wait(std::chrono::minutes(1));
  const auto change = [&](std::string_view members) {
    return mina.call("change_receipt", concat(R"({"id":1,)", members, '}'));
  };
  const auto renamed = change(R"("title":"Varnish","remark":null,"expectedVersion":1)");
  CHECK(renamed["remark"].text() == "blue");
  CHECK(renamed["createdAt"].text() == "2027-01-04T09:30:00.000Z");
  CHECK(renamed["updatedAt"].text() == "2027-01-04T09:31:00.000Z");
  CHECK(change(R"("title":"X","expectedVersion":1)").error.contains("is now at version 2"));
  CHECK(change(R"("booked":true)").error == "remark: a booked receipt has none");
  CHECK(change(R"("shelf":"attic")").error.starts_with("shelf: unknown argument"));
  CHECK(change(R"("remark":"red","clear":["remark"])").error == "remark: is both given and cleared; choose one");
  for (const auto* name : {"title", "shelf", "id", "nothing"}) {
    CHECK(change(concat(R"("clear":[")", name, "\"]")).error.ends_with("is not a field that can be cleared"));
  }
  server.restart();
  CHECK(mina.call("receipt", R"({"id":1})").dump() == renamed.dump());

  CHECK(!change(R"("booked":true,"clear":["remark"])")["remark"].exists());
  CHECK(mina.call("drop_receipt", R"({"id":1})").error == "id: it is booked");
  CHECK(change(R"("clear":["booked"])")["booked"].boolean() == false);
  CHECK(mina.call("drop_receipt", R"({"id":1})").dump() == R"({"deleted":true,"id":1})");
  CHECK(mina.call("receipt", R"({"id":1})").error == "id: there is no paper receipt 1");
  CHECK(mina.call("add_receipt", R"({"title":"Varnish"})")["id"].integer() == 2);
}

TEST_CASE("pages of receipts leave out nothing and repeat nothing, whatever is filtered or hidden") {
  TestServer server(office());
  const auto mina = server.client();
  constexpr int count = 290;
  for (int id = 1; id <= count; ++id) {
    mina.call("add_receipt", concat(R"({"title":"R)", id, R"(","accountId":)", id % 3 == 0 ? 1 : 2, R"(,"booked":)",
                                    id % 140 == 0 ? "true" : "false", '}'));
  }
  const auto walk = [](const Client& client, std::string_view members) {
    std::vector<std::string> pages;
    for (std::string cursor = "null"; pages.empty() || (cursor != "null" && pages.size() < count);) {
      const auto page = client.call("receipts", concat('{', members, R"(,"cursor":)", cursor, '}'));
      pages.push_back(page.each("id"));
      cursor = page["nextCursor"].dump();
    }
    return join(pages, " ");
  };
  const auto every = [](int step) {
    std::vector<std::string> ids;
    for (int id = step; id <= count; id += step) ids.push_back(concat(id));
    return join(ids, " ");
  };
  CHECK(walk(mina, R"("limit":145)") == every(1));
  CHECK(walk(mina, R"("limit":7,"accountId":1)") == every(3));
  CHECK(walk(mina, R"("limit":1,"booked":true)") == "140 280");
  CHECK(walk(mina, R"("booked":true,"accountId":1)") == "");
  CHECK(walk(server.integration(only_first_account), R"("limit":8)") == every(3));
  CHECK(mina.call("receipts", R"({"cursor":"next"})").error.starts_with("cursor: pass the nextCursor"));
  CHECK(mina.call("receipts", R"({"title":"R1"})").error.starts_with("title: unknown argument"));
}

TEST_CASE("an adviser can neither reach a hidden receipt nor put one where she cannot see") {
  TestServer server(office());
  const auto adviser = server.integration(only_first_account);
  CHECK(server.client().call("add_receipt", R"({"title":"Private","accountId":2})").error == "");
  for (const auto* name : {"receipt", "change_receipt", "drop_receipt"}) {
    CHECK(adviser.call(name, R"({"id":1})").error == "id: there is no paper receipt 1");
  }
  CHECK(adviser.call("add_receipt", R"({"title":"Paint"})").error == "");
  CHECK(adviser.call("add_receipt", R"({"title":"Planted","accountId":2})").error.contains("outside what you may see"));
  CHECK(adviser.call("change_receipt", R"({"id":2,"accountId":2})").error.contains("outside what you may see"));
  CHECK(server.client().call("receipts", R"({"accountId":2})").each("title") == "Private");
}

}  // namespace
}  // namespace portico::testing
