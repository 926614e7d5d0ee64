#include "worker/packs/banking/import/versions.hpp"

#include <algorithm>
#include <functional>
#include <ranges>

#include "shared/text/fold.hpp"

namespace portico::banking {
namespace {

// Adds what `stored` lacks, as a CAMT.054 does for a batch. Changes nothing that is already known.
bool enrich(Version& stored, Version told) {
  bool enriched = false;
  const auto fill = [&enriched](auto& known, auto& offered) {
    if (!known.empty() || offered.empty()) return;
    known = std::move(offered);
    enriched = true;
  };
  for (const auto member : {&Counterpart::name, &Counterpart::iban, &Counterpart::bic, &Counterpart::bank_name,
                            &Counterpart::creditor_id, &Counterpart::mandate_reference, &Counterpart::ultimate_name}) {
    fill(stored.counterpart.*member, told.counterpart.*member);
  }
  for (const auto member :
       {&Details::type, &Details::end_to_end_reference, &Details::customer_reference, &Details::sepa_purpose_code}) {
    fill(stored.details.*member, told.details.*member);
  }
  // A statement often says only "collective credit" where the notification has the payer's words.
  auto& purpose = stored.details.purpose;
  const bool says_more = !FoldedText(purpose).letters().contains(FoldedText(told.details.purpose).letters());
  if (told.format == Format::camt054 && says_more && !purpose.empty()) {
    purpose += ' ' + told.details.purpose;
    enriched = true;
  }
  fill(purpose, told.details.purpose);
  fill(stored.details.parts, told.details.parts);
  if (!stored.details.paypal && told.details.paypal) {
    stored.details.paypal = std::move(told.details.paypal);
    enriched = true;
  }
  return enriched;
}

void combine_versions(Transaction& transaction) {
  auto& versions = transaction.versions;
  std::ranges::stable_partition(versions, [](const Version& version) { return !version.doubtful; });
  Version combined = versions.front();
  for (const Version& version : versions | std::views::drop(1)) {
    if (!version.doubtful) enrich(combined, version);
  }
  transaction.format = combined.format;
  transaction.identity = combined.identity;
  transaction.counterpart = std::move(combined.counterpart);
  transaction.details = std::move(combined.details);
  if (versions.size() == 1) versions.clear();
}

}  // namespace

Version version_of(Transaction told, bool doubtful) {
  return {told.format, doubtful, told.identity, std::move(told.counterpart), std::move(told.details)};
}

bool add_version(Transaction& stored, Version told) {
  auto& versions = stored.versions;
  if (versions.empty()) versions.push_back(version_of(stored));
  bool changed = true;
  const auto known = std::ranges::find(versions, told.format, &Version::format);
  if (known == versions.end()) {
    versions.push_back(std::move(told));
  } else if (told.format == Format::kontoflux) {
    told.doubtful = known->doubtful;
    *known = std::move(told);
  } else if (known->doubtful && !told.doubtful) {
    *known = std::move(told);
  } else {
    changed = !told.doubtful && enrich(*known, std::move(told));
  }
  combine_versions(stored);
  return changed;
}

bool keep_versions(Transaction& stored, Formats formats) {
  const auto stays = [formats](const Version& version) { return (formats & bit_of(version.format)) != 0; };
  auto& versions = stored.versions;
  if (std::ranges::all_of(versions, stays) || std::ranges::none_of(versions, stays)) return false;
  std::erase_if(versions, std::not_fn(stays));
  combine_versions(stored);
  return true;
}

}  // namespace portico::banking
