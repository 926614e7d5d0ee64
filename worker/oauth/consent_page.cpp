#include "worker/oauth/consent_page.hpp"

#include <algorithm>

#include "worker/oauth/uri.hpp"

namespace portico::oauth {
namespace {

using pages::html;
using pages::Html;
using pages::Page;
using pages::Phrase;
using pages::Tone;

struct ScopeWording {
  std::string_view scope;
  Phrase phrase;
};

constexpr ScopeWording scope_wordings[]{
    {"accounts:read", {"See bank accounts and balances", "Bankkonten und Salden einsehen"}},
    {"accounts:write", {"Change bank accounts’ details", "Angaben zu Bankkonten ändern"}},
    {"transactions:read", {"See transactions, with names and purposes", "Umsätze mit Namen und Zweck einsehen"}},
    {"transactions:write", {"Change the records of transactions", "Gespeicherte Umsätze bearbeiten"}},
    {"categories:read", {"See categories", "Kategorien einsehen"}},
    {"categories:write", {"Change categories", "Kategorien ändern"}},
    {"api:read", {"See data in connected systems", "Daten in angebundenen Systemen einsehen"}},
    {"api:write", {"Create and change data in connected systems", "Daten in angebundenen Systemen anlegen und ändern"}},
    {"api:delete", {"Delete data in connected systems", "Daten in angebundenen Systemen löschen"}},
    {"read", {"See project data", "Projektdaten einsehen"}},
    {"write", {"Create and change project data", "Projektdaten anlegen und ändern"}},
    {"delete", {"Delete project data", "Projektdaten löschen"}},
    {mcp_scope, {"Use the tools here with your rights", "Die Werkzeuge hier mit Ihren Rechten nutzen"}}};

Html name_of_app(const Client& client) { return html("<b><bdi>{}</bdi></b>", client.name); }

Html name_of_endpoint(const Page& page, const Endpoint& endpoint) {
  Html name(endpoint.label);
  if (endpoint.door == Door::booking) name = page.say({"Bookings", "Buchungen"});
  if (endpoint.door == Door::config) name = page.say({"Booking configuration", "Buchungskonfiguration"});
  if (endpoint.door == Door::operations) name = page.say({"Daily operations", "Tagesbetrieb"});
  if (endpoint.door == Door::projects) name = page.say({"Projects", "Projekte"});
  return html("<b>{}</b><small>{}</small>", name, endpoint.path);
}

Html row(const Page& page, const Phrase& term, const Html& content) {
  return html("<dt>{}</dt><dd>{}</dd>", page.say(term), content);
}

Html who_asks(const Page& page, const Client& client) {
  const auto line = [&](std::string_view tone, const Phrase& badge, const Html& note) {
    return html(R"({} <span class="badge {}">{}</span><small>{}</small>)", name_of_app(client), tone, page.say(badge),
                note);
  };
  if (client.source == Source::registered) {
    return line(
        "good", {"Verified", "Bestätigt"},
        page.say({"Your administrator registered this app.", "Ihre Administration hat diese App registriert."}));
  }
  // Anyone can publish a document under any name, so only its host is proven.
  const auto note = client.source == Source::document
                        ? page.say({"The name comes from <b>{}</b>.", "Der Name stammt von <b>{}</b>."},
                                   Uri::parse(client.client_id).value_or(Uri{}).host)
                        : page.say({"The app chose this name itself.", "Die App hat diesen Namen selbst gewählt."});
  return line("warn", {"Not verified", "Nicht bestätigt"}, note);
}

Html what_it_may_do(const Page& page, const Prospect& prospect) {
  Html items;
  for (const auto& scope : prospect.scopes) {
    if (scope == mcp_scope && prospect.scopes.size() > 1) continue;
    const auto* wording = std::ranges::find(scope_wordings, scope, &ScopeWording::scope);
    items += html("<li>{}</li>", wording != std::end(scope_wordings)
                                     ? page.say(wording->phrase)
                                     : page.say({"Use the tools for {}", "Die Werkzeuge für {} nutzen"}, scope));
  }
  auto content = html("<ul>{}</ul>", items);
  if (prospect.tools.empty()) return content;
  Html names;
  for (const Tool* tool : prospect.tools) names += html("<li><code>{}</code></li>", tool->about.name);
  const bool only_reads =
      std::ranges::all_of(prospect.tools, [](const Tool* tool) { return tool->about.effect == Effect::read; });
  constexpr Phrase reading{"Tools today: {}, for reading only", "Werkzeuge derzeit: {}, nur zum Lesen"};
  constexpr Phrase writing{"Tools today: {}, able to change data", "Werkzeuge derzeit: {}, auch zum Ändern"};
  return content += html("<details><summary>{}</summary><ul>{}</ul></details>",
                         page.say(only_reads ? reading : writing, concat(prospect.tools.size())), names);
}

Html choice_of(const Page& page, const Phrase& legend, std::string_view type, std::string_view name,
               const std::vector<Grantable>& items) {
  if (items.empty()) return {};
  Html labels;
  for (const Grantable& item : items) {
    labels += html(R"(<label class="choice"><input type="{}" name="{}" value="{}"{}>{}</label>)", type, name,
                   concat(item.id), items.size() == 1 ? html(" checked") : Html(), item.label);
  }
  return html("<fieldset><legend>{}</legend>{}</fieldset>", page.say(legend), labels);
}

Html warnings(const Page& page, const Petition& petition, const Uri& redirect, const Prospect& prospect) {
  Html notices;
  if (!petition.user_code.empty()) {
    notices += page.notice(
        Tone::warn, {"Allow this only if you started it yourself, and your device shows this code.",
                     "Erlauben Sie das nur, wenn Sie es selbst gestartet haben und Ihr Gerät diesen Code zeigt."});
  } else if (!redirect.is_web() || redirect.is_loopback()) {
    notices +=
        page.notice(Tone::warn, {"Access goes to a program on this device, and any program can use this name. "
                                 "Allow it only if you have just started connecting.",
                                 "Den Zugriff erhält ein Programm auf diesem Gerät, und jedes Programm kann sich so "
                                 "nennen. Erlauben Sie ihn nur, wenn Sie die Verbindung gerade gestartet haben."});
  }
  if (prospect.tools.empty()) {
    notices +=
        page.notice(Tone::bad, {"With your account the app would get no tool here. Ask your administrator for the "
                                "rights, or to switch the tools on.",
                                "Mit Ihrem Konto erhielte die App hier kein Werkzeug. Bitten Sie Ihre "
                                "Administration um die Rechte oder darum, die Werkzeuge einzuschalten."});
  }
  return notices;
}

Phrase advice_for(const Refusal& refusal) {
  if (refusal.error == "unauthorized_client") {
    return {"The settings here do not admit this app. Your administrator can change that.",
            "Die Einstellungen lassen diese App nicht zu. Ihre Administration kann das ändern."};
  }
  if (refusal.error == "invalid_client") {
    return {"The app is not known here, or was revoked. Remove this server from the app, then add it again.",
            "Die App ist hier unbekannt oder wurde widerrufen. Entfernen Sie diesen Server aus der App und fügen Sie "
            "ihn neu hinzu."};
  }
  if (refusal.status() > 401) return {"Please try again later.", "Bitte versuchen Sie es später erneut."};
  return {"The app’s request is faulty. Check the server address in the app, then try again.",
          "Die Anfrage der App ist fehlerhaft. Prüfen Sie die Serveradresse in der App und versuchen Sie es erneut."};
}

}  // namespace

Html introduce(const Page& page, const Client& client) {
  return page.paragraph(
      {"{} asks for access. Sign in to see the request. The app never sees your password.",
       "{} bittet um Zugriff. Melden Sie sich an, um die Anfrage zu prüfen. Die App sieht Ihr Passwort nie."},
      name_of_app(client));
}

HttpResponse show_endpoints(const Page& page, const Petition& petition) {
  auto body = page.paragraph(
      {"{} did not say what it wants to use. You see the details in the next step.",
       "{} hat nicht angegeben, worauf zugegriffen werden soll. Die Einzelheiten sehen Sie im nächsten Schritt."},
      name_of_app(petition.client));
  for (const Endpoint& endpoint : petition.endpoints) {
    body += html(R"(<a class="choice" href="{}">{}</a>)", page.address("endpoint", endpoint.identity),
                 name_of_endpoint(page, endpoint));
  }
  body += html(R"(<form method="post" action="{}" class="buttons"><button class="second" name="intent" value="deny">{})"
               "</button></form>",
               page.address(), page.say({"Cancel", "Abbrechen"}));
  return page.show({"Choose what to connect", "Was soll verbunden werden?"}, body);
}

HttpResponse show_consent(const Page& page, const pages::SignedIn& user, const Petition& petition,
                          const Prospect& prospect) {
  const auto redirect = Uri::parse(petition.redirect_uri).value_or(Uri{});
  auto rows = row(page, {"This app", "Diese App"}, who_asks(page, petition.client));
  rows += row(page, {"asks for access to", "bittet um Zugriff auf"}, name_of_endpoint(page, prospect.endpoint));
  rows += row(page, {"It will be able to", "Sie darf dann"}, what_it_may_do(page, prospect));
  rows += row(page, {"In the name of", "Im Namen von"}, html("<b>{}</b>", user.actor.name));
  if (!user.actor.support.empty())
    rows += row(page, {"By support account", "Durch das Support-Konto"}, Html(user.actor.support));
  rows += petition.user_code.empty()
              ? row(page, {"Access is handed to", "Der Zugriff geht an"},
                    html("<b>{}</b>", redirect.is_web() ? redirect.host : redirect.scheme + "://"))
              : row(page, {"For the device with the code", "Für das Gerät mit dem Code"},
                    html("<b>{}</b>", petition.user_code));

  auto fields =
      choice_of(page, {"Only these bank accounts", "Nur diese Bankkonten"}, "checkbox", "account", prospect.accounts);
  fields += choice_of(page, {"In this organisation", "In dieser Organisation"}, "radio", "organization",
                      prospect.organizations);
  fields += warnings(page, petition, redirect, prospect);
  const bool is_incomplete = page.intends("allow");
  const auto problem =
      is_incomplete ? page.notice(Tone::bad, {"Please make a choice below.", "Bitte treffen Sie unten eine Auswahl."})
                    : Html();
  auto body =
      html(R"({}<dl>{}</dl><form method="post" action="{}">{}<div class="buttons">)"
           R"(<button class="second" name="intent" value="deny">{}</button>)"
           R"(<button name="intent" value="allow">{}</button></div></form>)",
           problem, rows, page.address(), fields, page.say({"Deny", "Ablehnen"}), page.say({"Allow", "Erlauben"}));
  body += pages::sign_out_button(page, {"Use another account", "Anderes Konto verwenden"});
  return page.show({"Allow access?", "Zugriff erlauben?"}, body, is_incomplete ? 400 : 200);
}

HttpResponse show_refusal(const Page& page, const Refusal& refusal, std::string_view way_back) {
  auto body = html("<p>{} {}</p>", page.say({"No access was granted.", "Es wurde kein Zugriff erteilt."}),
                   page.say(advice_for(refusal)));
  body += page.details(concat(refusal.error, ": ", refusal.description));
  if (!way_back.empty()) {
    const auto target = Uri::parse(way_back.substr(0, way_back.find('?'))).value_or(Uri{});
    body += page.paragraph({R"(<a href="{}">Return to {}</a>, if you came from there.)",
                            R"(<a href="{}">Zurück zu {}</a>, falls Sie von dort kommen.)"},
                           way_back, target.is_web() ? target.host : target.scheme);
  }
  return page.show({"The app cannot be connected", "Die App kann nicht verbunden werden"}, body,
                   refusal.status() == 401 ? 400 : refusal.status());
}

}  // namespace portico::oauth
