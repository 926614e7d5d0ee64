#pragma once

#include "worker/packs/projects/invoices/invoice.hpp"

// The steps of an invoice's life that somebody takes. Each saves it, and can be repeated without effect.
namespace portico::projects {

// Checks the draft, gives it the next number of its year and freezes it.
[[nodiscard]] Result<> finalize(Workspace& workspace, Invoice& invoice);
[[nodiscard]] Result<> discard(Workspace& workspace, Invoice& invoice);
[[nodiscard]] Result<> mark_sent(Workspace& workspace, Invoice& invoice, bool sent);

}  // namespace portico::projects
