#include "worker/packs/projects/files/file.hpp"

#include <algorithm>
#include <utility>

#include "worker/packs/projects/records/entities.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr std::int64_t block_bytes = std::int64_t{512} * 1024;
constexpr int most_folder_depth = 20;

// Endings, each between spaces, and their media type.
constexpr std::pair<std::string_view, std::string_view> media_types[]{
    {" pdf ", "application/pdf"},
    {" xml ", "application/xml"},
    {" json ", "application/json"},
    {" zip ", "application/zip"},
    {" docx ", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
    {" xlsx ", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
    {" pptx ", "application/vnd.openxmlformats-officedocument.presentationml.presentation"},
    {" jpg jpeg ", "image/jpeg"},
    {" png ", "image/png"},
    {" gif ", "image/gif"},
    {" webp ", "image/webp"},
    {" heic ", "image/heic"},
    {" svg ", "image/svg+xml"},
    {" txt ", "text/plain"},
    {" md ", "text/markdown"},
    {" csv ", "text/csv"},
    {" eml ", "message/rfc822"},
};

std::string_view media_type_for(std::string_view name) {
  const auto ending = concat(' ', lower_case(name.substr(name.rfind('.') + 1)), ' ');
  for (const auto& [endings, type] : media_types) {
    if (name.contains('.') && endings.contains(ending)) return type;
  }
  return "application/octet-stream";
}

// Calls `visit` with each block's key and offset.
void for_blocks(const StoredFile& file, const std::function<void(std::string key, std::size_t offset)>& visit) {
  for (std::int64_t offset = 0; offset < file.size; offset += block_bytes) {
    visit(concat("file/", file.id, '/', offset / block_bytes), static_cast<std::size_t>(offset));
  }
}

// A large file takes the cache's place in memory.
void make_room(Store& store, const StoredFile& file) {
  if (file.size > 2 * block_bytes) store.drop_cache();
}

Result<> check_name(std::string_view name) {
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  if (!trim(name).empty() && std::ranges::none_of(name, is_unfit)) return {};
  return fail(Code::invalid, "name: must be one line of text without slashes");
}

Result<> check_may_see(const Workspace& workspace, const StoredFile& file, std::string_view argument) {
  if (!file.is_receipt || workspace.role >= Role::manager) return {};
  return no_such_record(argument, StoredFile::table, file.id);
}

}  // namespace

Result<> Folder::check(Workspace& workspace, const Folder* before) const {
  TRY(check_name(name));
  if (before && before->folder_id == folder_id) return {};
  auto above = folder_id;
  for (int depth = 1; above; ++depth) {
    if (*above == id) return fail(Code::conflict, "folderId: a folder cannot be moved into itself");
    if (depth == most_folder_depth) return fail(Code::too_large, "folderId: folders go ", most_folder_depth, " deep");
    above = TRY(Entities<Folder>(workspace).load(*above, "folderId")).folder_id;
  }
  return {};
}

Result<> Folder::on_delete(Workspace& workspace) const {
  const Conditions inside{is("folderId", id)};
  if (Entities<Folder>(workspace).count(inside) + Entities<StoredFile>(workspace).count(inside) == 0) return {};
  return fail(Code::conflict, "the folder is not empty; move or delete what is in it first");
}

Result<> StoredFile::check(Workspace& workspace, const StoredFile*) const {
  TRY(check_may_see(workspace, *this, "id"));
  if (is_receipt && folder_id) return fail(Code::conflict, "folderId: a receipt's file stays out of folders");
  return check_name(name);
}

Result<> StoredFile::on_delete(Workspace& workspace) const {
  TRY(check_may_see(workspace, *this, "id"));
  if (is_receipt) return fail(Code::conflict, "the file belongs to a receipt, and must be kept");
  for_blocks(*this, [&workspace](std::string key, std::size_t) { workspace.store.erase(std::move(key)); });
  return {};
}

Result<StoredFile> store_file(Workspace& workspace, StoredFile file, File& contents) {
  if (contents.size() == 0) return fail(Code::invalid, "the file is empty; send its bytes as the request's body");
  file.size = static_cast<std::int64_t>(contents.size());
  file.mime_type = media_type_for(file.name);
  TRY(Entities<StoredFile>(workspace).save(file));
  make_room(workspace.store, file);
  for_blocks(file, [&](std::string key, std::size_t offset) {
    workspace.store.put(std::move(key), contents.read(offset, block_bytes));
  });
  return file;
}

Result<Download> download_file(Workspace& workspace, Id id, std::string_view argument) {
  const auto file = TRY(Entities<StoredFile>(workspace).load(id, argument));
  TRY(check_may_see(workspace, file, argument));
  make_room(workspace.store, file);
  Download download{file.name, file.mime_type};
  download.bytes.reserve(static_cast<std::size_t>(file.size));
  for_blocks(file, [&](const std::string& key, std::size_t) {
    const auto block = workspace.store.get(key);
    if (!block) workspace.store.stop_at_damage(key);
    download.bytes += *block;
  });
  return download;
}

}  // namespace portico::projects
