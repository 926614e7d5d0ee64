#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/result.hpp"
#include "shared/store/store.hpp"
#include "worker/packs/booking/booking.hpp"

namespace portico::booking {

// What staff know of a guest. Anyone can book under any address, so no booking changes what is here, and no guest is
// ever shown it.
struct Customer : Record {
  using Base = Record;
  std::string name;
  std::string email;
  std::string phone;
  std::string notes;
  std::string allergies;
  std::vector<std::string> tags;
  std::int64_t visits = 0;
  std::int64_t no_shows = 0;
  std::string phone_digits;
  // What a search finds it by: also the names and numbers that its bookings were made under.
  std::vector<std::string> terms;

  static constexpr std::string_view table = "customer";
  static constexpr Field fields[]{computed<&Customer::name>("name"),
                                  computed<&Customer::email>("email"),
                                  computed<&Customer::phone>("phone"),
                                  computed<&Customer::notes>("notes"),
                                  computed<&Customer::allergies>("allergies"),
                                  computed<&Customer::tags>("tags"),
                                  computed<&Customer::visits>("visits"),
                                  computed<&Customer::no_shows>("no_shows"),
                                  secret<&Customer::phone_digits>("phone_digits"),
                                  secret<&Customer::terms>("terms")};
  static constexpr Index indexes[]{{.fields = {"email"}, .unique = true}, {.fields = {"phone_digits"}}};
};

// The one with that email address, or without an address the one with that phone number, or a new one.
[[nodiscard]] Result<Id> customer_for(Store& store, const Contact& contact);

// Keeps visits and no-shows in step with a booking's status.
[[nodiscard]] Result<> count_visit(Store& store, const Booking& booking, Status before);

// By the beginnings of names or of an email address, or by a phone number.
[[nodiscard]] Result<std::vector<Customer>> search_customers(Store& store, std::string_view query, std::size_t limit);

void erase_customer(Store& store, const Customer& customer);

}  // namespace portico::booking
