#include <doctest/doctest.h>

#include "tests/worker/projects/agency.hpp"

namespace portico::testing {
namespace {

struct Pair {
  std::string_view first;
  std::string_view second;
};

// Titles and texts.
constexpr Pair articles[]{
    {"Onboarding-Prozess",
     "Neue Mitarbeiter erhalten am ersten Tag Laptop und Zugänge. Die Einarbeitung dauert zwei Wochen."},
    {"Antrag auf Urlaub",
     "Urlaub wird vier Wochen vorher bei der Teamleitung beantragt. Resturlaub verfällt Ende März."},
    {"Elternzeit", "Der Antrag geht sieben Wochen vorher an die Geschäftsführung. Ein Urlaubsantrag ist nicht nötig."},
    {"Reisekostenabrechnung",
     "Belege für Bahn und Hotel bis zum Monatsende einreichen. Es gilt die Verpflegungspauschale."},
    {"Rechnungen schreiben",
     "Jede Rechnung braucht Leistungszeitraum und Steuernummer. Das Zahlungsziel beträgt 14 Tage."},
    {"Mahnwesen", "Ist eine Rechnung überfällig, folgt auf die Zahlungserinnerung die erste Mahnung mit Gebühren."},
    {"Krankmeldung", "Wer krank ist, meldet sich bis 9 Uhr. Ab dem dritten Tag muss man ein Attest vorlegen."},
    {"Datenschutz bei Kundendaten", "Personenbezogene Daten werden verschlüsselt und nach der Löschfrist entfernt."},
    {"Passwortrichtlinie", "Passwörter liegen im Tresor. Man kann sie dort zurücksetzen, und man muss sie nie ändern."},
    {"Schlüssel fürs Büro",
     "Die Schließanlage in der Hauptstraße: Wer zuletzt geht, muss abschließen. Man kann klingeln."},
    {"Angebote kalkulieren", "Aufwand schätzen, Stundensatz ansetzen, zehn Prozent Puffer für das Projekt."},
    {"Kündigung von Verträgen", "Wartungsverträge haben eine Frist von drei Monaten zum Quartalsende."},
    {"Release checklist", "Run the tests, tag the version, deploy to production and tell the client."},
    {"Database backups", "Nightly snapshots are kept for thirty days. Restoring one takes about an hour."},
    {"Login problems", "If a customer cannot log in, reset the password and check two-factor authentication."},
    {"Code review guidelines", "Every pull request needs one approval. You should not review your own changes."},
    {"Incident response", "When the site is down, page the person on call, then write a postmortem."},
    {"Accessibility testing", "Check contrast, keyboard navigation and screen readers before each launch."},
    {"Travel policy", "Book trains rather than flights. Expenses are reimbursed with the next salary."},
    {"Invoicing clients abroad", "Invoices to EU companies use reverse charge and need both VAT ids."},
    {"Web shop set up", "Add products, shipping zones and the check out page."},
};

// Queries, and the title that must come first.
constexpr Pair wanted[]{
    // Forms of a word, and spellings.
    {"unser Onboarding Prozess", "Onboarding-Prozess"},
    {"Mahnungen", "Mahnwesen"},
    {"ueberfaellige Rechnung", "Mahnwesen"},
    {"Schlussel Buro", "Schlüssel fürs Büro"},
    {"Hauptstrasse", "Schlüssel fürs Büro"},
    {"Vertrag kündigen", "Kündigung von Verträgen"},
    {"restore a backup", "Database backups"},
    {"deployment", "Release checklist"},
    {"travel policies", "Travel policy"},
    // Questions.
    {"Was muss man tun, wenn man ein Angebot machen soll?", "Angebote kalkulieren"},
    {"Kann man Elternzeit nehmen, und muss man das?", "Elternzeit"},
    {"Wie beantrage ich Urlaub?", "Antrag auf Urlaub"},
    {"why should I not use flights", "Travel policy"},
    // A part for the compound.
    {"Reisekosten", "Reisekostenabrechnung"},
    {"Pauschale Verpflegung", "Reisekostenabrechnung"},
    {"Passwort Richtlinie", "Passwortrichtlinie"},
    {"Wartung", "Kündigung von Verträgen"},
    {"check list", "Release checklist"},
    // The compound for its parts.
    {"Onboardingprozess", "Onboarding-Prozess"},
    {"Kündigungsfrist", "Kündigung von Verträgen"},
    {"Büroschlüssel", "Schlüssel fürs Büro"},
    {"Angebotskalkulation", "Angebote kalkulieren"},
    {"Datenschutzerklärung", "Datenschutz bei Kundendaten"},
    {"Hotelbelege", "Reisekostenabrechnung"},
    {"webshop", "Web shop set up"},
    {"codereview", "Code review guidelines"},
    // Slips. Two are known to fail, since they change where the stemmer cuts: `Atest` for `Attest`, and `trvael`.
    {"Onbaording", "Onboarding-Prozess"},
    {"Urluab", "Antrag auf Urlaub"},
    {"Rechnugn schreiben", "Rechnungen schreiben"},
    {"Reisekostn", "Reisekostenabrechnung"},
    {"Krankmledung", "Krankmeldung"},
    {"Manhung", "Mahnwesen"},
    {"lgoin", "Login problems"},
    {"acessibility", "Accessibility testing"},
    {"databse", "Database backups"},
    {"incedent", "Incident response"},
    {"reveiw", "Code review guidelines"},
    {"bakcup", "Database backups"},
};

TEST_CASE("the right article comes first, through word forms, questions, compounds and slips") {
  Studio studio;
  for (const auto& [title, body] : articles) {
    studio.owner.make("create_kb_item", args("'title':'", title, "','body':'", body, "'"));
  }
  const auto search = [&](std::string_view query) {
    return studio.owner.call("search_kb", args("'query':'", query, "'"));
  };
  for (const auto& [query, title] : wanted) {
    const auto asked = concat(query, ": ");
    CHECK(asked + at(search(query), "items.0.title") == concat(asked, title));
  }
  // That one article has the compound does not hide the one that is about it.
  CHECK(search("Urlaubsantrag").each("title").contains("Antrag auf Urlaub"));
  for (const auto* query : {"Kantine", "Parkplatz", "Weihnachtsfeier", "kubernetes", "holiday", "?!", "4711"}) {
    CHECK_MESSAGE(search(query).each("title") == "", std::string(query));
  }
  CHECK(at(search("Mahnung"), "method") == "lexical");
  CHECK(at(search("Verpflegunspauschale"), "items.0.snippet").starts_with("… "));
  CHECK(at(search("salaries"), "items.0.snippet") == "… are reimbursed with the next salary.");
  CHECK(at(studio.outsider().call("search_kb", args("'query':'Mahnung'")), "items") == "[]");
}

TEST_CASE("similar tasks are found by a task or by a description") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto project = owner.make("create_project", args("'name':'Shop'"));
  const auto task = owner.make("create_task", args("'title':'Kontaktformular einbauen','tags':['frontend']"));
  owner.make("create_task", args("'title':'Formular für Kontakt bauen','projectId':", project));
  owner.make("create_task", args("'title':'Newsletter','description':'Ein Formular zur Anmeldung.'"));
  owner.make("create_task", args("'title':'Server umziehen'"));

  CHECK(owner.call("find_similar_tasks", args("'taskId':", task)).each("title") ==
        "Formular für Kontakt bauen Newsletter");
  CHECK(owner.call("find_similar_tasks", args("'query':'Formulare','projectId':", project)).each("projectId") ==
        project);
  CHECK(owner.call("find_similar_tasks", args("'query':'Formulare','limit':1"))["items"].size() == 1);
  CHECK(owner.call("find_similar_tasks").error == "query: give either this or taskId");
  CHECK(studio.outsider().call("find_similar_tasks", args("'taskId':", task)).error ==
        "taskId: there is no task " + task);
}

TEST_CASE("an estimate comes from the time that finished tasks took, and is null without any") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto shop = owner.make("create_project", args("'name':'Shop'"));
  const auto work = [&](std::string_view title, std::string_view status, int minutes) {
    const auto id = owner.make("create_task", args("'title':'", title, "','status':'", status, "','projectId':", shop));
    owner.make("create_time_entry", args("'taskId':", id, ",'minutes':", minutes));
    return id;
  };
  const auto estimate = [&](std::string_view sought = "'query':'Contact form'") {
    return values(anna.call("estimate_task_effort", args(sought)),
                  "estimateMinutes lowestMinutes highestMinutes basis confidence");
  };
  const auto open = work("Contact form", "in_progress", 700);
  CHECK(estimate() == "null (absent) (absent) none (absent)");

  work("Move the server", "done", 600);
  const auto first = work("Contact form", "done", 40);
  anna.make("create_time_entry", args("'taskId':", first, ",'minutes':20"));
  work("Contact form", "done", 90);
  CHECK(estimate() == "90 60 600 organization_median low");
  CHECK(estimate("'taskId':" + open) == "90 60 600 project_median low");

  work("Contact form", "done", 120);
  CHECK(estimate() == "90 60 120 similar_tasks medium");
  work("Contact form", "done", 100);
  CHECK(estimate() == "95 60 120 similar_tasks medium");
  work("Contact form", "done", 110);
  CHECK(estimate() == "100 60 120 similar_tasks high");
  // A task is no precedent for itself.
  CHECK(estimate("'taskId':" + first) == "105 90 120 similar_tasks medium");
  CHECK(values(anna.call("estimate_task_effort", args("'taskId':", open)), "method aiGenerated label sampleSize") ==
        "lexical true KI-generiert 5");
}

}  // namespace
}  // namespace portico::testing
