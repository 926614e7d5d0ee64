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
update set: change edit correct fix move rename mark adjust postpone assign ändern bearbeiten aktualisieren korrigieren
update set: setzen verschieben umbenennen markieren anpassen zuweisen festlegen
delete remove: erase drop discard löschen entfernen verwerfen
cancel correction: void reverse credit stornieren storno absagen abbrechen gutschrift korrektur
save record: write enter store speichern schreiben erfassen eintragen
stop: end halt pause anhalten beenden stoppen
finalize: finish issue lock abschließen festschreiben endgültig finalisieren ausstellen
suggest: propose recommend vorschlagen vorschlag empfehlen
estimate effort: long duration guess schätzen schätzung aufwand dauer lange
forecast: predict projection outlook prognose vorhersage voraussichtlich hochrechnung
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
customer client: kunde kundin auftraggeber mandant
contact: person acquaintance kontakt ansprechpartner bekannte
network: netzwerk
lead: prospect opportunity deal pipeline interessent verkaufschance vertrieb
activity: call phone visit interaction aktivität anruf telefonat gespräch
email: mail message nachricht
draft: entwurf
task: todo ticket issue job chore aufgabe arbeitspaket
project: projekt vorhaben
milestone: meilenstein etappe
sprint: iteration
plan: planning agenda planung planen
workload: capacity busy overloaded utilization auslastung kapazität ausgelastet überlastet
time: hours minutes worked timesheet tracked zeit stunden arbeitszeit gearbeitet
timer: clock stopwatch stoppuhr uhr zeiterfassung
entry: eintrag einträge
calendar event: appointment meeting schedule kalender termin veranstaltung
slot: gap zeitfenster lücke
meeting: minutes besprechung protokoll sitzung treffen
note: memo jot notiz notieren vermerk
knowledge kb: wiki handbook manual article policy faq wissen handbuch artikel anleitung richtlinie
file: document attachment datei dokument anhang unterlagen
folder: directory ordner verzeichnis
category: kategorie rubrik
invoice: bill billing rechnung abrechnen fakturieren
receipt: voucher beleg quittung
income: revenue turnover earnings sales profit einnahmen umsatz erlös gewinn einkommen
expense: cost spending spent ausgabe kosten auslage spesen
budget: etat
rate: satz sätze tarif
hourly: stunde stündlich
price: preis
retainer: pauschale kontingent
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
goal: objective target okr ziel
kpi: metric indicator figure kennzahl metrik
value: number wert zahl
review: retrospective reflection rückblick retro reflexion
analytics report: statistics analysis auswertung statistik bericht analyse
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

}  // namespace portico::mcp
