#include "worker/mcp/vocabulary.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "shared/text/ascii.hpp"
#include "shared/text/terms.hpp"

namespace portico::mcp {
namespace {

// On each line, every word may stand for those before the colon.
constexpr std::string_view vocabulary = R"(
list get: show see view display read open overview zeigen anzeigen auflisten liste sehen ansehen lesen abrufen gib
search find: look lookup suchen finden nachschlagen durchsuchen
create add: new make enter start write log record book register save schedule neu anlegen leg erstellen hinzufügen
create add: füge machen schreiben eintragen trag erfassen buchen speichern aufnehmen festlegen
create add: put keep define insert block vereinbaren einrichten
update set: change edit correct fix move rename mark adjust postpone assign ändern bearbeiten aktualisieren korrigieren
update set: setzen verschieben umbenennen markieren anpassen zuweisen festlegen
update set: revise amend push give raise lower extend close archive complete reopen replace übergeben übergib geben
update set: überarbeiten erhöhen senken verlängern schließen archivieren ersetzen ergänzen erreicht reached
delete remove: erase drop discard löschen entfernen verwerfen throw trash scrap purge weg wegwerfen streichen
cancel correction: void reverse credit stornieren storno absagen abbrechen gutschrift korrektur refund erstatten
save record: write enter store speichern schreiben erfassen eintragen
stop: end halt pause anhalten beenden stoppen
finalize: finish issue lock abschließen festschreiben endgültig finalisieren ausstellen
suggest: propose recommend vorschlagen vorschlag empfehlen
estimate effort: long duration guess schätzen schätzung aufwand dauer lange
forecast: predict projection outlook prognose vorhersage voraussichtlich hochrechnung enough reichen
send: senden schicken versenden
import: upload importieren hochladen
export: download exportieren herunterladen
similar: alike duplicate comparable ähnlich vergleichbar
free available: availability frei verfügbar verfügbarkeit
running: active current laufend läuft aktiv
overdue due: late deadline überfällig fällig frist
status: done finished state erledigt fertig stand
organization: company firm workspace organisation firma unternehmen
member user: team people colleague staff employee mitglied mitarbeiter kollege benutzer nutzer personal
member user: mannschaft belegschaft
customer client: kunde kundin auftraggeber mandant
contact: person acquaintance kontakt ansprechpartner bekannte know met kennen
network: netzwerk
lead: prospect opportunity deal pipeline interessent verkaufschance vertrieb
lead: enquiry funnel potential anfrage akquise potenziell
activity: call phone visit interaction aktivität anruf telefonat gespräch history last verlauf zuletzt
email: mail message nachricht
draft: entwurf
task: todo ticket issue job chore aufgabe arbeitspaket
task: backlog remind reminder pending erledigen erinnern erinnerung anstehen liegt
project: projekt vorhaben engagement
milestone: meilenstein etappe
sprint: iteration
plan: planning agenda planung planen
workload: capacity busy overloaded utilization auslastung kapazität ausgelastet überlastet
workload: spare idle belastung beschäftigt
time: hours minutes worked timesheet tracked zeit stunden arbeitszeit gearbeitet
timer: clock stopwatch stoppuhr uhr zeiterfassung
entry: eintrag einträge
calendar event: appointment meeting schedule kalender termin veranstaltung workshop meet treffen besprechung
slot: gap zeitfenster lücke meet suit passen
meeting: minutes besprechung protokoll sitzung treffen decide beschlossen entschieden
note: memo jot notiz notieren vermerk remember aufschreiben merken idee
knowledge kb: wiki handbook manual article policy faq wissen handbuch artikel anleitung richtlinie
knowledge kb: guide howto process procedure dokumentation leitfaden prozess ablauf
file: document attachment datei dokument anhang unterlagen pdf scan upload contract vertrag ablage abgelegt
folder: directory ordner verzeichnis
phone: telephone mobile telefon handy
category: kategorie rubrik
invoice: bill billing rechnung abrechnen fakturieren owe debt outstanding receivable schulden forderung ausstehend
receipt: voucher beleg quittung
income: revenue turnover earnings sales profit einnahmen umsatz erlös gewinn einkommen earn verdienen einnehmen
expense: cost spending spent ausgabe kosten auslage spesen spend buy bought purchase ausgeben ausgegeben kaufen einkauf
budget: etat cap limit money geld obergrenze
rate: satz sätze tarif charge fee price preis honorar kostet
hourly: stunde stündlich
price: preis
retainer: pauschale kontingent flat subscription abo wartungsvertrag
payment paid: pay unpaid zahlung zahlen bezahlt bezahlen
tax: vat steuer
account: konto konten
balance: saldo kontostand guthaben
transaction: transfer umsatz buchung überweisung transaktion
liquidity: cash liquidität
order: purchase bestellung auftrag bestellen
offer quote: proposal angebot
product item: goods produkt artikel ware
stock inventory: lager bestand
delivery shipment: lieferung versand sendung
supplier: vendor lieferant
contract: agreement vertrag
booking reservation: reserve buchung buchen reservierung reservieren
guest: visitor gast gäste besucher
table: tisch
room: raum zimmer
waitlist: warteliste
opening: öffnungszeiten geöffnet
goal: objective target okr ziel aim ambition vorsatz
kpi kpis: metric indicator figure kennzahl metrik
value: number wert zahl
review: retrospective reflection rückblick retro reflexion
analytics report: statistics analysis auswertung statistik bericht analyse
analytics report: traffic visitor website besucher webseite zugriffe aufrufe
overview dashboard briefing: summary übersicht überblick zusammenfassung
setting: configuration einstellung konfiguration
comment: kommentar
address: adresse anschrift
day: daily tag täglich
week weekly: woche wöchentlich
month: monthly monat monatlich
year: annual jahr jährlich
)";

using Entries = std::map<std::string, Meaning, std::less<>>;

Entries read_entries() {
  Entries entries;
  for (const auto line : split(vocabulary, '\n')) {
    const auto meant = terms_of(line.substr(0, line.find(':')));
    for (auto& term : terms_of(line)) entries[std::move(term)].append_range(meant);
  }
  return entries;
}

}  // namespace

std::vector<Meaning> meanings_of(const std::string& term) {
  static const Entries entries = read_entries();
  std::vector<Meaning> meanings{{term}};
  if (const auto known = entries.find(term); known != entries.end()) {
    meanings.front().append_range(known->second);
    return meanings;
  }
  constexpr std::size_t shortest_part = 4;
  for (std::size_t start = 0; start + shortest_part <= term.size(); ++start) {
    for (auto size = term.size() - start; size >= shortest_part; --size) {
      const auto part = entries.find(std::string_view(term).substr(start, size));
      if (part == entries.end()) continue;
      meanings.push_back(part->second);
      start += size - 1;
      break;
    }
  }
  return meanings;
}

bool is_plain_verb(std::string_view term) {
  static const auto verbs = terms_of("list get search find create add save record update set delete remove");
  return std::ranges::contains(verbs, term);
}

bool is_period(std::string_view term) {
  static const auto periods = terms_of("day today week month year");
  return std::ranges::contains(periods, term);
}

bool is_question(std::string_view request) {
  static const auto openers =
      terms_of("what which who when where why how is are do does did has was welche wer wen wann wo wie");
  const auto terms = terms_of(request);
  return request.contains('?') || (!terms.empty() && std::ranges::contains(openers, terms.front()));
}

}  // namespace portico::mcp
