#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shared/step.hpp"
#include "worker/pages/html.hpp"
#include "worker/pages/language.hpp"
#include "worker/services/context.hpp"

// The pages that the server renders. They run no script. Each form posts to its own page's address, and success
// answers 303, so no page takes an address to go on to.
namespace portico::pages {

enum class Tone : std::uint8_t { good, warn, bad };

// One request from a browser. A POST has been proven to come from the tenant's own origin.
struct Page {
  Context& context;
  const Step& step;
  Language language;
  NamedValues query;
  NamedValues form;

  // Both are empty for what was not sent.
  [[nodiscard]] std::string_view parameter(std::string_view name) const { return find_value(query, name).value_or(""); }
  [[nodiscard]] std::string_view input(std::string_view name) const { return find_value(form, name).value_or(""); }

  // Whether this is a POST by the form or button of that intent.
  [[nodiscard]] bool intends(std::string_view intent) const { return input("intent") == intent; }

  // This page's path and query, perhaps with one parameter replaced.
  [[nodiscard]] std::string address(std::string_view name = "", std::string_view value = "") const;

  template <class... Values>
  [[nodiscard]] Html say(const Phrase& phrase, const Values&... values) const {
    return html(language == Language::german ? phrase.german : phrase.english, values...);
  }
  template <class... Values>
  [[nodiscard]] Html paragraph(const Phrase& phrase, const Values&... values) const {
    return html("<p>{}</p>", say(phrase, values...));
  }
  template <class... Values>
  [[nodiscard]] Html notice(Tone tone, const Phrase& phrase, const Values&... values) const {
    return notice_of(tone, say(phrase, values...));
  }

  // A form with one button.
  [[nodiscard]] Html form_for(std::string_view intent, const Html& fields, const Phrase& button) const;
  // The server's own message, which is in English and ends with the security log's reference.
  [[nodiscard]] Html details(std::string_view message) const;

  [[nodiscard]] HttpResponse show(const Phrase& title, const Html& body, int status = 200) const;

 private:
  [[nodiscard]] static Html notice_of(Tone tone, const Html& content);
};

// Keeps any query that `address` has.
[[nodiscard]] std::string with_query(std::string address, const NamedValues& fields);

[[nodiscard]] HttpResponse see_other(std::string location, std::string cookie = "");

using Handler = StepOutcome (*)(const Page& page);

[[nodiscard]] StepOutcome serve(Context& context, const Step& step, Handler handler);

}  // namespace portico::pages
