#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include <doctest/doctest.h>

#include "shared/compact_vector.hpp"
#include "shared/crypto.hpp"
#include "shared/json/writer.hpp"
#include "shared/text/ascii.hpp"
#include "tests/support/outside.hpp"
#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

using namespace std::chrono_literals;

// Each topic has a random direction. As with real models, all texts also share one.
std::vector<float> embed(std::string_view text, std::string_view model, std::size_t length) {
  constexpr std::string_view topics[]{"vacation holiday urlaub", "invoice bill", "laptop computer", "article"};
  std::vector<float> vector(length);
  const auto add = [&](std::string_view topic) {
    std::mt19937_64 dice(fingerprint(concat(model, topic)));
    for (float& value : vector) value += dice() % 2 == 0 ? 1 : -1;
  };
  const auto lower = lower_case(text);
  const auto* topic = std::ranges::find_if(topics, [&](auto words) {
    return std::ranges::any_of(split(words, ' '), [&](auto word) { return lower.contains(word); });
  });
  add(topic == std::end(topics) ? text : *topic);
  add("all");
  return vector;
}

enum class Dimensions : std::uint8_t { heeded, ignored, refused };

// A studio with an OpenAI-compatible service.
struct ModelStudio : Studio {
  ModelStudio() {
    server.network = [this](const OutboundRequest& request) { return serve(request); };
  }

  void configure(std::string_view more = "'embeddingModel':'e1','chatModel':'c1'") {
    CHECK(server.admin("update_model_settings", args("'baseUrl':'https://model.example/v1',", more)).error == "");
  }
  std::string article(std::string_view title) const {
    return owner.make("create_kb_item", args("'title':'", title, "'"));
  }
  [[nodiscard]] Answer search(std::string_view query) const {
    return owner.call("search_kb", args("'query':'", query, "'"));
  }

  OutboundReply serve(const OutboundRequest& request) {
    requests.push_back(request.body);
    if (meanwhile) std::exchange(meanwhile, nullptr)();
    if (fault) return *fault;
    JsonWriter out;
    out.begin_object().key("usage").raw(R"({"total_tokens":10})");
    if (request.url.ends_with("/chat/completions")) {
      out.key("choices").begin_array().begin_object().key("message").begin_object().member("content", says);
      return answered(200, out.end_object().end_object().end_array().end_object().take());
    }
    const auto asked = json(request.body);
    if (asked["dimensions"].exists() && dimensions == Dimensions::refused) return answered(400, "{}");
    if (request.body.contains("indigestible")) return answered(400, "{}");
    const auto length = dimensions == Dimensions::heeded ? asked["dimensions"].integer().value_or(768) : 768;
    out.key("data").begin_array();
    for (const JsonView input : asked["input"].items()) {
      embedded.push_back(text(input));
      const auto vector = embed(text(input), text(asked["model"]), length);
      const std::string_view bytes(reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float));
      out.begin_object().member("embedding", to_base64(bytes)).end_object();
    }
    return answered(200, out.end_array().end_object().take());
  }

  Dimensions dimensions = Dimensions::heeded;
  std::optional<OutboundReply> fault;
  std::function<void()> meanwhile;
  std::string says;
  std::vector<std::string> requests;
  std::vector<std::string> embedded;
};

const OutboundReply faults[]{
    {},
    {Delivery::unknown},
    answered(500, "oops"),
    answered(429, "{}"),
    answered(200, "<html>"),
    answered(200, R"({"data":[{"embedding":[1,2,3]}],"choices":[{"message":{"content":7}}]})"),
    answered(200, R"({"data":[{"embedding":["a"]}],"choices":[]})"),
};

TEST_CASE("a long vector keeps its angles in 256 bytes") {
  const auto same = cosine(compact(embed("urlaub", "", 3072)), compact(embed("holiday", "", 3072)));
  const auto half = cosine(compact(embed("urlaub", "", 3072)), compact(embed("invoice", "", 3072)));
  CHECK(std::abs(same - 1) < 0.001);
  CHECK(std::abs(half - 0.5) < 0.15);
  CHECK(cosine(compact(std::vector<float>(300)), compact(std::vector{3e38F, 3e38F})) == 0);
}

TEST_CASE("once a model is set up, older articles and tasks are found by meaning, whatever it makes of dimensions") {
  for (const auto dimensions : {Dimensions::heeded, Dimensions::ignored, Dimensions::refused}) {
    ModelStudio studio;
    studio.dimensions = dimensions;
    for (const auto* title : {"Urlaub beantragen", "Send an invoice", "Fire drill"}) studio.article(title);
    studio.owner.make("create_task", args("'title':'Order a laptop'"));
    studio.owner.make("create_note", args("'title':'Secret holiday'"));
    studio.server.wait(1min);
    CHECK(studio.search("vacation").dump() == R"({"items":[],"method":"lexical"})");
    CHECK(studio.requests.empty());

    studio.configure();
    CHECK(at(studio.search("Urlaub"), "warnings.0") == "done without the model: it has not embedded anything yet");
    studio.server.forgetful = true;
    studio.server.wait(1min);
    const auto found = studio.search("vacation");
    CHECK(at(found, "method") + ' ' + found.each("title") + at(found, "warnings") ==
          "semantic Urlaub beantragen(absent)");
    CHECK(found.each("byWords") + ' ' + found.each("byMeaning") == "0 100");
    CHECK(studio.owner.call("find_similar_tasks", args("'query':'new computer'")).each("title") == "Order a laptop");
    CHECK(at(studio.outsider().call("search_kb", args("'query':'vacation'")), "items") == "[]");
    CHECK_FALSE(join(studio.requests, "").contains("Secret"));
  }
}

TEST_CASE("only new and changed texts are embedded, in batches, and words find them until then") {
  ModelStudio studio;
  studio.configure();
  const auto item = studio.article("Urlaub");
  for (int number = 0; number < 69; ++number) studio.article(concat("Article ", number));
  studio.server.wait(1min);
  // The trial's two, and three batches.
  CHECK(studio.requests.size() == 5);
  CHECK(at(studio.server.admin("get_model_settings"), "spent.total") == "50");

  studio.owner.make("update_kb_item", args("'id':", item, ",'title':'Invoice'"));
  CHECK(studio.search("vacation").each("title") == "");
  const auto early = studio.search("invoices");
  CHECK(early.each("title") + at(early, "warnings.0").substr(0, 33) == "Invoicerecords that are not embedded yet");

  studio.embedded.clear();
  studio.meanwhile = [&] { studio.owner.make("update_kb_item", args("'id':", item, ",'title':'Laptop'")); };
  studio.server.wait(1min);
  studio.owner.make("update_kb_item", args("'id':", item, ",'title':'Laptop'"));
  studio.server.wait(1min);
  CHECK(join(studio.embedded, "") == "Invoice\n\n\nLaptop\n\n\n");
  CHECK(studio.search("computer").each("title") == "Laptop");

  studio.configure("'embeddingModel':'e2'");
  CHECK(at(studio.search("computer"), "method") == "lexical");
  studio.server.wait(1min);
  CHECK(studio.search("computer").each("title") == "Laptop");

  studio.server.admin("disconnect_model");
  studio.owner.make("update_kb_item", args("'id':", item, ",'title':'Holiday'"));
  studio.configure("'embeddingModel':'e2'");
  studio.server.wait(1min);
  CHECK(studio.search("computer").each("title") + studio.search("vacation").each("title") == "Holiday");
  studio.owner.make("delete_kb_item", args("'id':", item));
  CHECK(studio.search("vacation").each("title") == "");
}

TEST_CASE("embedding waits out an outage, a rate limit and the day's budget, and passes over a refused text") {
  ModelStudio studio;
  for (const auto* title : {"Urlaub", "Something indigestible", "Invoice", "Laptop"}) studio.article(title);
  studio.fault = answered(429, "{}", {{"retry-after", "7200"}});
  studio.configure();
  studio.server.wait(119min);
  CHECK(studio.requests.size() == 2);
  studio.fault = answered(503, "");
  studio.server.wait(24h);
  CHECK(studio.requests.size() < 70);

  studio.fault.reset();
  studio.server.wait(2h);
  CHECK(studio.search("vacation").each("title") + studio.search("bill").each("title") == "UrlaubInvoice");
  CHECK(at(studio.search("something"), "items.0.title") == "Something indigestible");
  studio.requests.clear();
  studio.server.wait(48h);
  CHECK(studio.requests.empty());

  studio.configure("'dailyTokens':300");
  while (at(studio.server.admin("get_model_settings"), "spent.total") != "150" && studio.requests.size() < 20) {
    CHECK(at(studio.search("bill"), "method") == "semantic");
  }
  studio.article("Holiday");
  studio.server.wait(1h);
  CHECK(studio.search("vacation").each("title") == "Urlaub");
  studio.server.wait(24h);
  CHECK(studio.search("vacation").each("title") == "Holiday Urlaub");
}

TEST_CASE("the model writes drafts and briefings without being told any amount") {
  ModelStudio studio;
  studio.configure();
  const auto& owner = studio.owner;
  const auto lead = owner.make("create_crm_lead", args("'company':'Müller AG','email':'eva@example.com','valueCents':"
                                                       "777700,'probability':100,'nextFollowUpAt':'2027-01-01'"));
  owner.make("create_crm_activity", args("'leadId':", lead, ",'text':'Wants a shop.'"));

  studio.says = "```json\n" + args("'subject':'Ihr Shop','body':'Der Workshop kostet 1.200 €.'") + "\n```";
  const auto request =
      args("'leadId':", lead, ",'instructions':'Workshop für 1200 Euro anbieten','idempotencyKey':'k'");
  const auto draft = owner.call("create_crm_email_draft", request);
  CHECK(at(draft, "subject") + ' ' + at(draft, "method") + ' ' + at(draft, "label") == "Ihr Shop model KI-generiert");
  CHECK(owner.make("create_crm_email_draft", request) == at(draft, "id"));
  CHECK(studio.requests.size() == 1);
  CHECK(studio.requests.back().contains("Wants a shop."));
  const auto invented = owner.call("create_crm_email_draft", args("'leadId':", lead));
  CHECK(at(invented, "method") == "template");
  CHECK(at(invented, "warnings.0").ends_with("names an amount of money that it was not given"));

  studio.says = "Call Müller AG today.";
  const auto briefing = owner.call("get_weekly_briefing");
  CHECK(at(briefing, "text") + at(briefing, "aiGenerated") + at(briefing, "label") == studio.says + "trueKI-generiert");
  CHECK(at(briefing, "top.valueCents") == "777700");
  CHECK(studio.requests.back().contains("Müller AG"));
  CHECK_FALSE(join(studio.requests, "").contains("777"));
  CHECK(
      at(owner.call("create_crm_email_draft", args("'leadId':", lead)), "warnings.0").ends_with("no subject and body"));
}

TEST_CASE("a draft may repeat an amount in any spelling, and never names another") {
  ModelStudio studio;
  studio.configure();
  const auto lead = studio.owner.make("create_crm_lead", args("'company':'Müller AG'"));
  const auto method_for = [&](std::string_view body) {
    studio.says = args("'subject':'Angebot','body':'", body, "'");
    const auto request = args("'leadId':", lead, ",'instructions':'Biete den Workshop an, für 1200 Euro'");
    return at(studio.owner.call("create_crm_email_draft", request), "method");
  };
  for (const std::string body : {"1.200,00 €", "1.200,- EUR", "€1,200.00", R"(1200 Euro.\n\n3 Termine sind frei.)",
                                 "Am 12.01.2027 in Europa", "In Euro"}) {
    CHECK_MESSAGE(method_for(body) == "model", body);
  }
  for (const std::string body : {R"(500 Euro.\n\nGruß)", R"(Preis:\nEUR 500)", R"(500 \u20ac)", "500\u00a0Euro",
                                 "12,00 €", "1200,50€", "1200 Euro/900 Euro", "2 Mio. Euro", "$1200k"}) {
    CHECK_MESSAGE(method_for(body) == "template", body);
  }
}

TEST_CASE("whatever goes wrong with the model, each tool answers without it and says so") {
  ModelStudio studio;
  studio.configure();
  studio.article("Urlaub");
  studio.owner.make("create_task", args("'title':'Urlaub planen'"));
  const auto lead = studio.owner.make("create_crm_lead", args("'company':'Müller AG','email':'eva@example.com'"));
  studio.server.wait(1min);
  const auto check_all = [&] {
    const auto query = args("'query':'Urlaub'");
    std::string methods;
    for (const auto& answer :
         {studio.search("Urlaub"), studio.owner.call("find_similar_tasks", query),
          studio.owner.call("estimate_task_effort", query), studio.owner.call("get_weekly_briefing"),
          studio.owner.call("create_crm_email_draft", args("'leadId':", lead))}) {
      methods += at(answer, "method") + ' ' + answer.each("title");
      CHECK(at(answer, "warnings.0").starts_with("done without the model: "));
    }
    CHECK(methods == "lexical Urlaublexical Urlaub planenlexical template template ");
  };
  for (const auto& fault : faults) {
    studio.fault = fault;
    check_all();
  }
  studio.fault.reset();
  studio.configure("'dailyTokens':0");
  check_all();
}

}  // namespace
}  // namespace portico::testing
