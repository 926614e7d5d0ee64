#include <doctest/doctest.h>

#include "shared/text/concat.hpp"
#include "tests/worker/banking/books/books.hpp"

namespace portico::banking::books {
namespace {

testing::Answer add_rule(Books& books, std::string_view category, std::string_view conditions) {
  return books.admin("create_category_rule",
                     concat(R"({"categoryId":)", books.category_id(category), ',', conditions, '}'));
}

TEST_CASE("A new tenant's first import is categorised, and what is unclear is left open") {
  Books books;
  books.import(mt940({{1, -1300'00, "STEUERNR 1/2 UMS.ST FEB.26", "FINANZAMT KIEL"},
                      {1, -410'00, "LOHNST FEB.26", "Finanzamt Kiel"},
                      {2, -2100'00, "Gehalt 03/2026", "Jan Roth"},
                      {3, -880'00, "Beitrag Gehalt 03", "AOK NordWest"},
                      {4, -14'90, "", "", "", "ENTGELTABSCHLUSS"},
                      {5, 500'00, "RE-7", "Telekom Deutschland"},
                      {6, -119'00, "Lohn und Material inkl. USt", "Fa. Parallel Espresso"}}));
  CHECK(books.categories() == "VAT|Payroll tax|Wages and salaries|Social insurance|Bank fees|none|none");
}

TEST_CASE("A rule needs all of its conditions, and takes phrases as plain whole words") {
  const auto fitting = [](std::string_view conditions) {
    Books books;
    books.import(mt940({{1, 100'00, "RE-2026-10 42", "Bäckerei Müller", std::string(savings_iban)},
                        {2, -20'00, "Lotto a.b", "Otto GmbH", "", "Kartenzahlung"}}));
    books.import(mt940({{3, -100'01, "aXb", "MUELLER"}}, savings_iban));
    CHECK(add_rule(books, "Grants", conditions).error == "");
    books.admin("apply_category_rules");
    return books.admin("get_transactions", R"({"category":"Grants","order":"asc"})").each("amount");
  };
  CHECK(fitting(R"("counterpartNames":["müller"])") == "100.0 -100.01");
  CHECK(fitting(R"("counterpartNames":["Backerei","otto gmbh"])") == "100.0 -20.0");
  CHECK(fitting(R"("counterpartNames":["Müller"],"direction":"out")") == "-100.01");
  CHECK(fitting(R"("counterpartNames":["Bäckerei","Müller"],"purposeWords":["Lotto"])") == "");
  CHECK(fitting(R"("purposeWords":["otto"])") == "");
  CHECK(fitting(R"("purposeWords":["a.b"])") == "-20.0");
  CHECK(fitting(R"("purposeWords":["2026-1042"])") == "100.0");
  CHECK(fitting(R"("typeWords":["kartenzahlung"])") == "-20.0");
  CHECK(fitting(R"("counterpartIban":"de02 1203 0000 0000 2020 51")") == "100.0");
  CHECK(fitting(R"("minAmount":20,"maxAmount":100)") == "100.0 -20.0");
  CHECK(fitting(R"("accountId":2)") == "-100.01");
}

TEST_CASE("Mina tries a rule, applies it and reorders it; her choice by hand stays") {
  Books books;
  books.import(mt940({{1, -30'00, "Porto", "Deutsche Post"}, {2, -40'00, "Mailing", "Deutsche Post"}}));
  books.admin("set_transaction_category", R"({"transactionIds":[5000000001],"category":"Office supplies"})");
  const auto rule = add_rule(books, "Advertising", R"("counterpartNames":["Post"])")["id"].dump();
  CHECK(books.admin("list_category_rules")["items"][0]["id"].dump() == rule);

  CHECK(books.admin("apply_category_rules", R"({"dryRun":true})").dump() ==
        R"({"changed":1,"moves":[{"count":1,"exampleIds":[5000000002],"from":"Shipping","to":"Advertising"}]})");
  CHECK(books.categories() == "Office supplies|Shipping");
  CHECK(books.admin("apply_category_rules", R"({"endDate":"2026-03-01"})")["changed"].integer() == 0);
  books.admin("apply_category_rules");
  books.import(notification({{1, -30'00, "Briefmarken", "Deutsche Post"}, {3, -1'00, "Brief", "Deutsche Post"}}));
  books.restart();
  CHECK(books.categories() == "Office supplies|Advertising|Advertising");
  CHECK(books.transactions().each("categorySetByHand") == "true null null");

  books.admin("update_category_rule", concat(R"({"priority":2000,"id":)", rule, '}'));
  books.admin("set_transaction_category", R"({"transactionIds":[5000000003]})");
  books.admin("apply_category_rules");
  books.admin("reset_transaction_category", R"({"transactionIds":[5000000001]})");
  CHECK(books.categories() == "Shipping|Shipping|none");
}

TEST_CASE("One unknown id, and no transaction is changed") {
  Books books;
  books.import(mt940({{1, 1'00, "a"}}));
  CHECK(books.admin("set_transaction_category", R"({"transactionIds":[5000000001,7],"category":"Sales"})").error ==
        "transactionIds: there is no transaction 7");
  CHECK(books.categories() == "none");
}

TEST_CASE("A rule that could not work is refused") {
  Books books;
  CHECK(add_rule(books, "Sales", R"("priority":1)").error.starts_with("a rule needs a condition"));
  CHECK(add_rule(books, "Sales", R"("purposeWords":[".*"])").error.contains("must have a letter or a digit"));
  CHECK(add_rule(books, "Sales", R"("minAmount":2,"maxAmount":1)").error ==
        "minAmount: must not be more than maxAmount");
  CHECK(add_rule(books, "Sales", R"("accountId":9)").error == "accountId: there is no bank account 9");
  CHECK(add_rule(books, "Nothing", R"("direction":"in")").error == "categoryId: there is no category 0");
}

TEST_CASE("Categories are created, renamed and moved within two levels") {
  Books books;
  const auto update = [&](std::string_view name, std::string_view change) {
    return books.admin("update_category", concat(R"({"id":)", books.category_id(name), ',', change, '}')).error;
  };
  const auto under = [&](std::string_view name) { return concat(R"("parentId":)", books.category_id(name)); };
  books.import(mt940({{1, -5'00, "Paket", "DHL"}}));
  CHECK(books.admin("create_category", R"({"name":" Logistik "})")["name"].text() == "Logistik");
  CHECK(update("Shipping", R"("name":"Versand",)" + under("Logistik")) == "");
  CHECK(books.transactions()[0]["parentCategory"]["name"].text() == "Logistik");
  CHECK(books.categories() == "Versand");

  CHECK(update("Logistik", under("Office")).contains("first move the subcategories"));
  CHECK(update("Rent", under("Versand")).contains("two levels"));
  CHECK(update("Versand", R"("clear":["parentId"])") == "");
  CHECK(update("Versand", under("Versand")).contains("two levels"));
  CHECK(update("Versand", R"("name":"Rent")") == "name: already taken; choose another");
  CHECK(update("Versand", R"("name":"4910")").contains("taken for an id"));

  books.host.rows["count/category"] = "65535";
  books.restart();
  CHECK(books.admin("create_category", R"({"name":"One more"})").error.starts_with("all category ids have been used"));
}

TEST_CASE("Deleting a category leaves no transaction and no rule pointing at it") {
  Books books;
  const auto remove = [&](std::string_view name, std::string_view more = "") {
    return books.admin("delete_category", concat(R"({"id":)", books.category_id(name), more, '}')).error;
  };
  books.import(mt940({{1, -5'00, "Paket", "DHL"}}));
  CHECK(remove("Office").contains("has subcategories"));
  CHECK(remove("Shipping").contains("is in use (transactions: 1, rules: 1)"));
  CHECK(remove("Grants") == "");

  CHECK(remove("Shipping", R"(,"replacementId":)" + books.category_id("Equipment")) == "");
  books.import(mt940({{2, -6'00, "Paket", "DHL"}}));
  CHECK(books.categories() == "Equipment|Equipment");

  CHECK(remove("Equipment", R"(,"uncategorise":true)") == "");
  books.import(mt940({{3, -7'00, "Paket", "DHL"}}));
  CHECK(books.categories() == "none|none|none");
}

}  // namespace
}  // namespace portico::banking::books
