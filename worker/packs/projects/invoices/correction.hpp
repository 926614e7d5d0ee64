#pragma once

#include <string>
#include <vector>

#include "worker/packs/projects/invoices/invoice.hpp"

// A correction is a negative document that cites its original.
namespace portico::projects {

// Not yet saved. Without lines it reverses all that is left of the original.
[[nodiscard]] Result<Invoice> draft_correction(const Invoice& original, std::string reason,
                                               std::vector<InvoiceLine> lines);

// People write what is to come off with either sign. Afterwards the lines' total is negative.
[[nodiscard]] Result<> make_negative(std::vector<InvoiceLine>& lines);

// Keeps a priced draft within what is left of each VAT rate. One that takes all the net takes exactly all the VAT.
[[nodiscard]] Result<> fit_to_original(Invoice& correction, const Invoice& original);

// Takes an issued correction off its original. If nothing is left, that is cancelled and its sources are free again.
[[nodiscard]] Result<> apply_correction(Workspace& workspace, const Invoice& correction);

}  // namespace portico::projects
