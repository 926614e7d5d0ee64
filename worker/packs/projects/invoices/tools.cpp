#include "worker/packs/projects/files/file.hpp"
#include "worker/packs/projects/invoices/correction.hpp"
#include "worker/packs/projects/invoices/document.hpp"
#include "worker/packs/projects/invoices/drafting.hpp"
#include "worker/packs/projects/invoices/exports.hpp"
#include "worker/packs/projects/invoices/income.hpp"
#include "worker/packs/projects/invoices/paying.hpp"
#include "worker/packs/projects/invoices/receipt.hpp"
#include "worker/packs/projects/invoices/states.hpp"
#include "worker/packs/projects/records/patch.hpp"

namespace portico::projects {
namespace {

constexpr Module area = invoices_module;

struct InvoiceFilter {
  std::optional<InvoiceStatus> status;
  std::optional<bool> unpaid;

  static constexpr Field fields[]{field<&InvoiceFilter::status>("status", ""),
                                  field<&InvoiceFilter::unpaid>("unpaid", "")};

  void narrow(Workspace& workspace, Conditions& conditions) const {
    const auto is_unpaid = at_least("openCents", std::int64_t{1});
    const auto is_late = at_most("dueDate", Date(workspace.today() - std::chrono::days(1)));
    if (unpaid) conditions.push_back(*unpaid ? is_unpaid : !is_unpaid);
    if (status == InvoiceStatus::overdue) {
      conditions.insert(conditions.end(), {is_unpaid, is_late});
    } else if (status) {
      conditions.push_back(is("status", status));
      if (status >= InvoiceStatus::issued && status <= InvoiceStatus::partly_paid) conditions.push_back(!is_late);
    }
  }
};

struct FinalizeInvoice {
  Id id = 0;
  std::optional<std::int64_t> expected_version;

  static constexpr About about = area.updates(
      "finalize_invoice", Role::admin,
      "Issue a draft invoice: it gets the next number and can never be changed or deleted. Sends nothing.");
  static constexpr Field fields[]{field<&FinalizeInvoice::id>("id", "", {.required = true}),
                                  field<&FinalizeInvoice::expected_version>("expectedVersion", "")};

  Result<Invoice> run(Workspace& workspace) const {
    const Entities<Invoice> invoices(workspace);
    auto invoice = TRY(invoices.load(id));
    if (!invoice.number) TRY(check_version(expected_version, invoice.version));
    TRY(finalize(workspace, invoice));
    return invoices.presented(std::move(invoice));
  }
};

struct CreateInvoiceCorrection {
  Id invoice_id = 0;
  std::string reason;
  std::vector<InvoiceLine> lines;

  static constexpr About about = area.creates(
      "create_invoice_correction", Role::admin,
      "Draft a credit note that reduces an issued invoice by lines, or without them cancels it. Then finalize it.");
  static constexpr Field fields[]{field<&CreateInvoiceCorrection::invoice_id>("invoiceId", "", {.required = true}),
                                  field<&CreateInvoiceCorrection::reason>("reason", "", {.required = true, .min = 1}),
                                  field<&CreateInvoiceCorrection::lines>("lines", "")};

  Result<Invoice> run(Workspace& workspace) const {
    const Entities<Invoice> invoices(workspace);
    auto correction =
        TRY(invoices.add(TRY(draft_correction(TRY(invoices.load(invoice_id, "invoiceId")), reason, lines))));
    correction.audit(workspace, concat("drafted, correcting invoice ", invoice_id));
    return invoices.presented(std::move(correction));
  }
};

struct MarkInvoiceSent {
  Id id = 0;
  bool sent = true;

  static constexpr About about =
      area.updates("mark_invoice_sent", Role::manager, "Note that an issued invoice has gone to its buyer.");
  static constexpr Field fields[]{field<&MarkInvoiceSent::id>("id", "The invoice.", {.required = true}),
                                  field<&MarkInvoiceSent::sent>("sent", "False takes the note back.")};

  Result<Invoice> run(Workspace& workspace) const {
    const Entities<Invoice> invoices(workspace);
    auto invoice = TRY(invoices.load(id));
    TRY(mark_sent(workspace, invoice, sent));
    return invoices.presented(std::move(invoice));
  }
};

struct NotDeleted {
  void narrow(Workspace&, Conditions& conditions) const { conditions.push_back(is("isDeleted", false)); }
};

struct DeleteReceipt {
  Id id = 0;

  static constexpr About about =
      area.deletes("delete_receipt", Role::admin, "Remove a receipt from the books. Its file is retained.");
  static constexpr Field fields[]{field<&DeleteReceipt::id>("id", "", {.required = true})};

  Result<RawJson> run(Workspace& workspace) const {
    TRY(TRY(Receipt::load(workspace, id)).hide(workspace));
    return RawJson{concat(R"({"deleted":true,"id":)", id, '}')};
  }
};

struct DownloadReceipt : RecordId {
  using Base = RecordId;

  static constexpr About about =
      area.reads("download_receipt", Role::manager, "Download a receipt's file, also a deleted one's.");

  Result<Download> run(Workspace& workspace) const {
    return download_file(workspace, TRY(Entities<Receipt>(workspace).load(id)).file_id);
  }
};

constexpr Tool tools[]{
    listing<Invoice, InvoiceFilter>(
        area.reads("list_invoices", Role::manager,
                   "List invoices, such as unpaid or overdue ones; query finds a number or buyer.")),
    plain<Invoice>(
        area.reads("get_invoice", Role::manager, "Get one invoice with its lines, VAT, payments and open amount.")),
    entity_tool<create_invoice>(
        area.creates(
            "create_invoice", Role::manager,
            "Draft an invoice from one of: lines (net prices), fromProject (the team's approved, unbilled time "
            "and expenses), or retainerId with periodStart."),
        [] { return joined(parameters_of(type_of<Invoice>), type_of<InvoiceContent>); }),
    entity_tool<update_invoice>(
        area.updates(
            "update_invoice", Role::manager,
            "Change a draft's header, discard a draft, or mark an issued invoice as sent. Never lines or paid."),
        [] { return joined(detail::update_parameters(type_of<Invoice>), type_of<StatusChange>); }),
    workspace_tool<FinalizeInvoice>(),
    workspace_tool<CreateInvoiceCorrection>(),
    workspace_tool<GetIncomeOverview>(),

    listing<Receipt, NotDeleted>(
        area.reads("list_receipts", Role::manager, "List bookkeeping receipts; incoming ones are suppliers' bills.")),
    entity_tool<Receipt::update>(
        area.updates("update_receipt", Role::manager, "Change a receipt's vendor, amounts, category or payment date."),
        [] { return detail::update_parameters(type_of<Receipt>); }),
    workspace_tool<DeleteReceipt>(),
};

constexpr Tool actions[]{
    workspace_tool<SetInvoiceLines>(),
    workspace_tool<PrintInvoice>(),
    workspace_tool<MailInvoice>(),
    workspace_tool<MarkInvoiceSent>(),
    workspace_tool<SuggestPayments>(),
    workspace_tool<RecordPayment>(),
    listing<Payment>(area.reads("list_payments", Role::manager, "List payments, discounts, refunds and returns.")),
    plain<Payment>(area.deletes("delete_payment", Role::manager,
                                "Delete a payment that was recorded by mistake. Its bank transaction is free again.")),
    entity_tool<Receipt::upload>(
        taking_file(area.creates("upload_receipt", Role::manager,
                                 "Add a receipt. The body is its file, and the arguments are in the query."),
                    most_file_bytes),
        [] { return joined(parameters_of(type_of<ReceiptFile>), type_of<Receipt>); }),
    workspace_tool<DownloadReceipt>(),
    workspace_tool<ExportInvoices>(),
    workspace_tool<ExportPayments>(),
    workspace_tool<ExportReceipts>(),
};

constexpr const EntitySchema* entities[]{&entity_schema<Invoice>, &entity_schema<Payment>, &entity_schema<Receipt>};

// Only a draft, so that the first invoice that somebody issues is number 1.
Result<> add_demo_data(Workspace& workspace) {
  for (const Id project_id : Entities<Project>(workspace).ids({}, 1)) {
    TRY(Entities<Invoice>(workspace).add(
        {.project_id = project_id,
         .service_period = ServicePeriod{workspace.today() - std::chrono::days(28)},
         .lines = {{.description = "Kick-off workshop", .unit_price_cents = 120'000}}}));
  }
  return {};
}

}  // namespace

constexpr Area invoices_area{.tools = tools, .actions = actions, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects
