#include "shared/text/terms.hpp"

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"

namespace portico {
namespace {

TEST_CASE("the forms of a word have one term, in English and in German") {
  for (const auto* forms : {"Rechnung Rechnungen RECHNUNG", "Preis Preise Preisen", "prüfen pruefen Prüfe prufen",
                            "invoice invoices invoiced invoicing", "request requested requests", "Haus Häuser"}) {
    const auto terms = terms_of(forms);
    for (const auto& term : terms) CHECK_MESSAGE(term == terms.front(), forms);
  }
  CHECK(terms_of("Rechnung") != terms_of("Richtung"));
}

TEST_CASE("a query keeps its filler words only if it has nothing else") {
  CHECK(join(telling_terms_of("Wie ist der Stand von Q3, der Stand?"), " ") == "stand q 3");
  CHECK(join(telling_terms_of("IT"), " ") == "it");
  CHECK(telling_terms_of("?!").empty());
}

TEST_CASE("a snippet starts shortly before the first hit") {
  const auto* text = "one two three four five six seven\n\neight Überweisung ten eleven twelve thirteen fourteen";
  CHECK(snippet(text, terms_of("Ueberweisungen"), 50) == "… four five six seven eight Überweisung ten eleven …");
  CHECK(snippet("short text", terms_of("absent"), 50) == "short text");
}

}  // namespace
}  // namespace portico
