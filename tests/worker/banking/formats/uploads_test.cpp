#include <doctest/doctest.h>

#include "tests/support/test_server.hpp"
#include "tests/worker/banking/formats/examples.hpp"
#include "tests/worker/banking/formats/reading.hpp"

namespace portico::banking::test {
namespace {

using testing::Answer;

struct Bookkeeper {
  testing::TestServer server;

  Answer upload(std::string file) { return server.admin("import_statement?account=Laden", std::move(file)); }
  // Added and duplicates.
  std::string counts(std::string file) {
    const Answer answer = upload(std::move(file));
    return concat(answer.error, answer["added"].dump(), '+', answer["duplicates"].dump());
  }
  std::string stored(std::string_view member) {
    return server.client().call("get_transactions", R"({"order":"asc"})").each(member);
  }
};

const std::string statement(bakery_camt);

std::string as_message(std::string_view message, std::string_view element) {
  return replaced(replaced(bakery_camt, "BkToCstmrStmt", message), "Stmt>", concat(element, '>'));
}

TEST_CASE("Mina maps her bank's columns once, and its later files import by themselves") {
  Bookkeeper mina;
  const std::string header = "Auszug\nTag,Wer,Wofür,Summe\n";
  CHECK(mina.upload(header + "01/02/2024,Jäger,Mehl,1.234\n").error ==
        "line 2: these CSV columns name no date and amount that are known: \"Tag\", \"Wer\", \"Wofür\", \"Summe\". Say "
        "once which is which with create_csv_mapping, then import the file again");
  CHECK(mina.server.admin("create_csv_mapping", R"({"name":"Hausbank","bookingDate":"Tag"})").error ==
        "amount: name either this column, or both debit and credit");
  CHECK(mina.server
            .admin("create_csv_mapping", R"({"name":"Hausbank","bookingDate":"tag","amount":"Summe","purpose":"Wofür",
              "dateOrder":"monthFirst","decimalMark":"comma","defaultCurrency":"CHF","outgoingIsPositive":true})")
            .error == "");
  mina.server.restart();
  CHECK(mina.counts(header + "01/02/2024,Jäger,Mehl,1.234\n") == "1+0");
  CHECK(mina.counts("Summe;Wofür;Tag\n-5;Pfand;2024-01-03\n") == "1+0");
  CHECK(mina.stored("bookingDate") == "2024-01-02T00:00:00.000Z 2024-01-03T00:00:00.000Z");
  CHECK(mina.stored("currency") == "CHF CHF");
  CHECK(mina.server.client().call("get_transactions", R"({"minAmount":1234,"direction":"out"})").each("purpose") ==
        "Mehl");

  CHECK(mina.server.admin("delete_csv_mapping", R"({"id":1})").error == "");
  CHECK(mina.upload(header + "01/02/2024,Jäger,Mehl,1\n").error.contains("create_csv_mapping"));
}

TEST_CASE("An export that starts with the newest payment gets its ids in date order") {
  Bookkeeper mina;
  CHECK(mina.counts("Datum;Text;Betrag\n03.03.2026;c;-1\n02.03.2026;b;-1\n02.03.2026;a;-1\n") == "3+0");
  CHECK(mina.stored("purpose") == "a b c");
}

TEST_CASE("A zip that tells of each payment three times adds it once, with the notification's words") {
  const std::string notification = replaced(as_message("BkToCstmrDbtCdtNtfctn", "Ntfctn"), "RE-2026-1042", "Filiale 7");
  const std::string zip = zipped({{"054.xml", notification},
                                  {"auszug/", ""},
                                  {"auszug/052.xml", as_message("BkToCstmrAcctRpt", "Rpt")},
                                  {"auszug/053.xml", statement},
                                  {"auszug/053 (1).xml", statement},
                                  {"__MACOSX/._053.xml", "junk"},
                                  {"auszug/.DS_Store", "junk"},
                                  {"Thumbs.db", "junk"},
                                  {"053.pdf", "%PDF-1.7"}});
  for (const bool has_statement_already : {false, true}) {
    Bookkeeper mina;
    if (has_statement_already) mina.upload(statement);
    CHECK(mina.counts(zip) == (has_statement_already ? "0+8" : "2+6"));
    CHECK(mina.counts(zip) == "0+8");
    CHECK(mina.stored("purpose") == "Brötchen & Brot RE-2026-1042 Brötchen & Brot Filiale 7 Abschlag");
  }
}

TEST_CASE("Two equal payments in one member stay two, however the others overlap") {
  const auto coffees = [](std::size_t count) {
    return "Datum;Text;Betrag\n" + repeated("02.03.2026;Kaffee;-3\n", count);
  };
  Bookkeeper mina;
  CHECK(mina.counts(zipped({{"a", coffees(1)}, {"b", coffees(2)}, {"c", coffees(2)}})) == "2+3");
  CHECK(mina.counts(zipped({{"a", coffees(3)}, {"b", coffees(3)}})) == "1+5");
}

TEST_CASE("Undoing a zip takes back what its notification added to an earlier statement") {
  Bookkeeper mina;
  const std::string notification = replaced(as_message("BkToCstmrDbtCdtNtfctn", "Ntfctn"), "RE-2026-1042", "Filiale 7");
  const Answer first = mina.upload(zipped({{"053.xml", statement}, {"054.xml", notification}}));
  mina.upload(statement);
  CHECK(mina.server.admin("undo_import", concat(R"({"importId":)", first["importId"].dump(), '}')).error == "");
  CHECK(mina.stored("purpose") == "Brötchen & Brot RE-2026-1042 Abschlag");
}

TEST_CASE("A zip with one bad member adds nothing, and names it") {
  Bookkeeper mina;
  const auto error_with = [&](const ZipMember& member) {
    return mina.upload(zipped({{"good.xml", statement}, member})).error;
  };
  CHECK(error_with({"b.xml", replaced(statement, "59.9", "x")}).starts_with("b.xml: line 23: "));
  CHECK(
      error_with({"b.zip", zipped({{"a.xml", statement}})}).starts_with("b.zip: the file looks like a zip archive in"));
  CHECK(error_with({.name = "b.xml", .flags = 1}).starts_with("b.xml: it is encrypted"));
  CHECK(error_with({.name = "b.xml", .declared_size = 300'000'000}).contains("unpacks to more than 250 MB"));
  CHECK(error_with({.name = "b.xml", .bytes = statement, .declared_size = 100})
            .contains("b.xml: the zip archive is dam"));
  CHECK(error_with({"[Content_Types].xml", "<Types/>"}).contains("an Office document"));

  const std::string whole = zipped({{"a.xml", statement}});
  CHECK(mina.upload(replaced(whole, "238.00", "938.00")).error.starts_with("a.xml: the zip archive is damaged"));
  CHECK(mina.upload(whole.substr(0, whole.size() - 30)).error.starts_with("the zip archive is damaged"));
  CHECK(mina.upload(zipped(std::vector<ZipMember>(10'001, {"a"}))).error.contains("more than 10000 members"));
  CHECK(mina.upload(zipped({{".DS_Store", "junk"}})).error.contains("holds no statement"));
  CHECK(mina.stored("purpose") == "");
}

TEST_CASE("A member of many pieces is read as the file itself is") {
  const std::string large = concat(bakery_csv, repeated("26.03.2026;;Jäger;;;Größe €;-1,00;EUR\n", 3500));
  CHECK(Reading(zipped({{"a.csv", large}})).summary() == Reading(large).summary());
  CHECK(Reading(large).entries.size() == 3502);
}

}  // namespace
}  // namespace portico::banking::test
