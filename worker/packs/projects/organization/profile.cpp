#include "worker/packs/projects/organization/profile.hpp"

#include <algorithm>

#include "shared/iban.hpp"
#include "shared/schema/binary.hpp"
#include "shared/sort.hpp"
#include "shared/text/ascii.hpp"
#include "shared/zone.hpp"
#include "worker/identity/user.hpp"
#include "worker/packs/projects/amounts.hpp"

namespace portico::projects {
namespace {

std::string key(Id organization_id) { return concat("workspace/", organization_id, "/profile"); }

}  // namespace

std::shared_ptr<const Profile> load_profile(Store& store, Id organization_id) {
  auto stored = store.cached(key(organization_id), [](std::string&& bytes) { return unpack<Profile>(bytes); });
  return stored ? stored : std::make_shared<const Profile>();
}

Result<> save_profile(Store& store, Id organization_id, Profile& profile) {
  profile.time_zone = TRY(Zone::find(profile.time_zone, "timeZone")).name();
  profile.currency = TRY(read_currency(profile.currency));
  if (!std::ranges::all_of(profile.country, is_letter)) return fail(Code::invalid, "country: must be two letters");
  profile.country = upper_case(profile.country);
  if (!profile.email.empty()) profile.email = TRY(read_email(profile.email, "email"));
  if (!profile.iban.empty()) {
    profile.iban = upper_case(join(split(profile.iban, ' '), ""));
    if (!std::ranges::all_of(profile.iban, is_alphanumeric) || !has_valid_checksum(profile.iban))
      return fail(Code::invalid, "iban: is not a valid IBAN; look for a typing error");
  }
  sort_by(profile.holidays);
  store.put(key(organization_id), pack(profile));
  return {};
}

}  // namespace portico::projects
