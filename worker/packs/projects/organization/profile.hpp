#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "shared/result.hpp"
#include "shared/store/record.hpp"
#include "shared/store/store.hpp"

namespace portico::projects {

// What an organisation's days, money and invoices go by.
struct Profile {
  std::string time_zone = "Europe/Berlin";
  std::string currency = "EUR";
  std::vector<Date> holidays;
  std::string legal_name;
  std::string address;
  std::string country = "DE";
  std::string email;
  std::string tax_number;
  std::string vat_id;
  std::string iban;
  bool small_business = false;
  std::int64_t payment_term_days = 14;
  std::int64_t first_invoice_number = 1;

  static constexpr Field fields[]{
      field<&Profile::time_zone>("timeZone", "An IANA zone. Days and weeks follow it.", {.min = 1, .max = 60}),
      field<&Profile::currency>("currency", "An ISO 4217 code.", {.min = 3, .max = 3}),
      field<&Profile::holidays>("holidays", "Days on which nobody works."),
      field<&Profile::legal_name>("legalName", "The seller's name on invoices.", {.max = 200}),
      field<&Profile::address>("address", "The seller's postal address, one part to a line.", {.max = 500}),
      field<&Profile::country>("country", "An ISO 3166 code, such as DE.", {.min = 2, .max = 2}),
      field<&Profile::email>("email", "The sender of invoices.", {.max = 254}),
      field<&Profile::tax_number>("taxNumber", "Invoices need this or the VAT id.", {.max = 40}),
      field<&Profile::vat_id>("vatId", "Such as DE123456789.", {.max = 20}),
      field<&Profile::iban>("iban", "Where clients pay.", {.max = 42}),
      field<&Profile::small_business>("smallBusiness", "Invoices carry no VAT, under §19 UStG."),
      field<&Profile::payment_term_days>("paymentTermDays", "Days until an invoice is due.", {.min = 0, .max = 365}),
      field<&Profile::first_invoice_number>("firstInvoiceNumber",
                                            "Where the very first series starts, to carry on from another program.",
                                            {.min = 1, .max = 999'999})};
};

// The defaults, until one is saved.
[[nodiscard]] std::shared_ptr<const Profile> load_profile(Store& store, Id organization_id);
// Also brings it into its usual spelling.
[[nodiscard]] Result<> save_profile(Store& store, Id organization_id, Profile& profile);

}  // namespace portico::projects
