#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/formats/csv/mapping.hpp"
#include "worker/packs/banking/import/import.hpp"
#include "worker/packs/banking/import/undo.hpp"
#include "worker/packs/banking/kontoflux/connection.hpp"
#include "worker/packs/banking/tools/tools.hpp"
#include "worker/tools/record_tools.hpp"

namespace portico::banking {
namespace {

enum class Encoding : std::uint8_t { utf8, windows1250, windows1251, windows1252, windows1257, latin2, latin9, cp850 };
constexpr auto choices(Encoding) {
  return std::array{"utf-8"sv,        "windows-1250"sv, "windows-1251"sv, "windows-1252"sv,
                    "windows-1257"sv, "iso-8859-2"sv,   "iso-8859-15"sv,  "cp850"sv};
}

struct StatementUpload {
  std::optional<std::string> account;
  std::optional<Encoding> encoding;

  static constexpr std::size_t most_bytes = std::size_t{25} * 1024 * 1024;
  static constexpr Field fields[]{
      field<&StatementUpload::account>(
          "account", "Used if the file names no account: an account's name, id or IBAN, or a new name.",
          {.min = 1, .max = 120}),
      field<&StatementUpload::encoding>("encoding",
                                        "Only if the preview shows wrong letters. It is detected otherwise.")};

  // `work` is the import or its preview.
  template <class Summary>
  Result<Summary> read_with(Call& call,
                            Result<Summary> (*work)(Store&, const StatementSource&, std::string_view)) const {
    const auto mappings = Table<CsvMapping>(call.store).list();
    const auto read = [&](StatementSink& sink) {
      return read_statements(*call.upload, sink, mappings, encoding ? name_of(*encoding) : ""sv);
    };
    return work(call.store, read, account.value_or(""));
  }
};

struct ImportStatement : StatementUpload {
  using Base = StatementUpload;

  static constexpr About about{.name = "import_statement",
                               .summary =
                                   "Import a bank file. The body is the file as the bank delivered it, and the "
                                   "arguments are in the query. It lands whole or not at all, and adds nothing "
                                   "that is already there.",
                               .scope = "transactions:write",
                               .effect = Effect::create,
                               .most_upload_bytes = most_bytes};

  Result<ImportSummary> run(Call& call) const { return read_with(call, &import_statements); }
};

struct PreviewStatement : StatementUpload {
  using Base = StatementUpload;

  static constexpr About about{.name = "preview_statement",
                               .summary =
                                   "Say what import_statement would do with the same file and arguments, and show "
                                   "its accounts and first rows. Changes nothing.",
                               .scope = "transactions:write",
                               .effect = Effect::read,
                               .most_upload_bytes = most_bytes};

  Result<ImportPreview> run(Call& call) const { return read_with(call, &preview_statements); }
};

struct UndoImport {
  Id id = 0;

  static constexpr About about{.name = "undo_import",
                               .summary =
                                   "Take back a whole import: its transactions, details, balances and new accounts. "
                                   "What another import also contained stays.",
                               .scope = "transactions:write",
                               .effect = Effect::remove};
  static constexpr Field fields[]{
      field<&UndoImport::id>("importId", "From import_statement or list_imports.", {.required = true})};

  Result<UndoSummary> run(Call& call) const {
    TRY(kontoflux::release_import(call.store, id));
    return undo_import(call.store, TRY(load_record<ImportRecord>(call, id, "importId")));
  }
};

constexpr Tool actions[]{
    tool<ImportStatement>(),
    tool<PreviewStatement>(),
    list_tool<ImportRecord>("list_imports", "transactions:read", "List the imports that can be undone, newest first."),
    tool<UndoImport>(),
    update_tool<Account>("update_account", "accounts:write", "Rename a bank account, or change its kind."),
};

}  // namespace

std::span<const Tool> import_actions() { return actions; }

}  // namespace portico::banking
