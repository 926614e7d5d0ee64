#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/import/import.hpp"
#include "worker/packs/banking/tools/tools.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::banking {
namespace {

struct ImportStatement {
  std::optional<std::string> account;

  static constexpr About about{.name = "import_statement",
                               .summary =
                                   "Import a bank file. The body is the file as the bank delivered it, and the "
                                   "arguments are in the query. It lands whole or not at all, and adds nothing "
                                   "that is already there.",
                               .scope = "transactions:write",
                               .effect = Effect::create,
                               .most_upload_bytes = std::size_t{25} * 1024 * 1024};
  static constexpr Field fields[]{field<&ImportStatement::account>(
      "account", "Used if the file names no account: an account's name, id or IBAN, or a new name.",
      {.min = 1, .max = 120})};

  Result<ImportSummary> run(Call& call) const {
    const auto read = [&](StatementSink& sink) { return read_statements(*call.upload, sink); };
    return import_statements(call.store, read, account.value_or(""));
  }
};

constexpr Tool actions[]{
    tool<ImportStatement>(),
    update_tool<Account>("update_account", "accounts:write", "Rename a bank account, or change its kind."),
};

}  // namespace

std::span<const Tool> import_actions() { return actions; }

}  // namespace portico::banking
