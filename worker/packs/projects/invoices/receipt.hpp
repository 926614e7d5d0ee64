#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// `incoming` is a supplier's bill; `outgoing` is income that was billed elsewhere.
enum class ReceiptDirection : std::uint8_t { incoming, outgoing };
constexpr auto choices(ReceiptDirection) { return std::array{"incoming"sv, "outgoing"sv}; }

struct Receipt : Entity {
  using Base = Entity;
  Id file_id = 0;
  ReceiptDirection direction = ReceiptDirection::incoming;
  std::string vendor;
  // The day of the upload, unless given.
  std::optional<Date> date;
  std::int64_t net_cents = 0;
  std::int64_t vat_cents = 0;
  std::int64_t gross_cents = 0;
  std::string currency;
  std::string category;
  std::optional<Id> project_id;
  std::optional<Date> paid_at;
  // Tax law wants it kept, so deleting only hides it.
  bool is_deleted = false;

  static constexpr std::string_view table = "receipt";
  static constexpr Field fields[]{
      computed<&Receipt::file_id>("fileId"),
      field<&Receipt::direction>("direction", "incoming for a supplier's bill, outgoing for other income.",
                                 {.filter = true}),
      field<&Receipt::vendor>("vendor", "The other side's name."),
      field<&Receipt::date>("date", "As on the receipt. By default today."),
      field<&Receipt::net_cents>("netCents", "Two of the three amounts give the third."),
      field<&Receipt::vat_cents>("vatCents", "The VAT in it."),
      field<&Receipt::gross_cents>("grossCents", "The total."),
      computed<&Receipt::currency>("currency"),
      field<&Receipt::category>("category", "Such as Travel.", {.filter = true}),
      field<&Receipt::project_id>("projectId", "The project that it belongs to.", {.filter = true}),
      field<&Receipt::paid_at>("paidAt", "The day of its payment."),
      secret<&Receipt::is_deleted>("isDeleted")};
  static constexpr Layout layout{.columns = {"fileId", "direction", "date", "netCents", "vatCents", "currency",
                                             "category", "projectId", "paidAt", "isDeleted"},
                                 .dated_by = "date",
                                 .headings = {"vendor", "category"},
                                 .is_evidence = true};

  // A deleted one gets the same answer as none.
  [[nodiscard]] static Result<Receipt> load(Workspace& workspace, Id id, std::string_view argument = "id");
  [[nodiscard]] static Result<Receipt> upload(Workspace& workspace, JsonView arguments);
  [[nodiscard]] static Result<Receipt> update(Workspace& workspace, JsonView arguments);
  [[nodiscard]] Result<> hide(Workspace& workspace);
  [[nodiscard]] Result<> check(Workspace& workspace, const Receipt* before);
};

struct ReceiptFile {
  std::string name;

  static constexpr Field fields[]{
      field<&ReceiptFile::name>("fileName", "Such as hotel.pdf.", {.required = true, .min = 1, .max = 200})};
};

}  // namespace portico::projects
