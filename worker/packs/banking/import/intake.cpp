#include "worker/packs/banking/import/intake.hpp"

#include <algorithm>
#include <map>

#include "shared/sort.hpp"
#include "shared/store/table.hpp"

namespace portico::banking {
namespace {

bool retell(Transaction& stored, Transaction told, const Candidate& entry) {
  // A live source may correct its figures, unless a bank file has confirmed them.
  if (stored.versions.empty() && stored.format == told.format) {
    stored.account_id = told.account_id;
    stored.booking_date = told.booking_date;
    stored.value_date = told.value_date;
    stored.amount = told.amount;
  }
  const bool doubtful = entry.pairing == Pairing::doubtful;
  if (told.chooser == Chooser::source && stored.chooser != Chooser::person && !doubtful) {
    stored.category_id = told.category_id;
    stored.chooser = Chooser::source;
  }
  return add_version(stored, version_of(std::move(told), doubtful));
}

}  // namespace

Intake::Intake(Store& store, ImportRecord& record)
    : store_(store), record_(record), before_(store), categoriser_(store) {
  holdings_.add_import(store, record.id);
}

void Intake::revise(const Candidates& entries, const Load& load) {
  std::map<std::uint32_t, std::vector<const Candidate*>> by_segment;
  for (const Candidate& entry : entries) {
    if (entry.crosses_formats && !entry.sibling()) by_segment[entry.place.segment].push_back(&entry);
  }
  for (auto& [segment, paired] : by_segment) {
    const auto changes = [&](const Candidate* entry) {
      auto stored = before_.load(entry->place);
      return retell(stored, load(entry->position), *entry);
    };
    if (std::ranges::none_of(paired, changes)) continue;
    sort_by(paired, [](const Candidate* entry) { return std::pair(entry->place, entry->position); });
    auto next = paired.begin();
    edit().rewrite(segment, [&](std::uint32_t row, Transaction& stored) {
      for (; next != paired.end() && (*next)->place.row == row; ++next) {
        if (retell(stored, load((*next)->position), **next)) categoriser_.apply(stored);
      }
      return true;
    });
  }
}

Id Intake::add(Transaction transaction) {
  transaction.import_time = store_.now();
  categoriser_.apply(transaction);
  Formats formats = bit_of(transaction.format);
  for (const Version& version : transaction.versions) formats |= bit_of(version.format);
  const Date booking_date = transaction.booking_date;
  const Id id = edit().append(std::move(transaction));
  ++record_.added;
  record_.first_transaction = record_.first_transaction.value_or(id);
  record_.last_transaction = id;
  note(id, formats, booking_date);
  return id;
}

Id Intake::hold(const Candidate& duplicate) {
  ++record_.duplicates;
  return hold_at(duplicate.place, duplicate);
}

Id Intake::hold_at(Place place, const Candidate& duplicate) {
  const Id id = before_.keys(place.segment)->rows[place.row].id();
  note(id, bit_of(duplicate.format), date_of(duplicate.day));
  return id;
}

void Intake::note(Id id, Formats formats, Date booking_date) {
  holdings_.add(static_cast<std::uint32_t>(id - first_transaction_id), formats);
  record_.first_booking = std::min(record_.first_booking.value_or(booking_date), booking_date);
  record_.last_booking = std::max(record_.last_booking.value_or(booking_date), booking_date);
}

Result<> Intake::finish() {
  if (edit_) edit_->publish();
  holdings_.save(store_, record_.id);
  return Table<ImportRecord>(store_).save(record_);
}

}  // namespace portico::banking
