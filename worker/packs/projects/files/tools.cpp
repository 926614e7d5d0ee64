#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/files/file.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr Module area = knowledge_module;
constexpr std::string_view top_level_hint = "Only what is in no folder.";

struct FolderFilter {
  bool top_level = false;

  static constexpr Field fields[]{field<&FolderFilter::top_level>("topLevel", top_level_hint)};

  void narrow(Workspace&, Conditions& conditions) const {
    if (top_level) conditions.push_back(is_empty("folderId"));
  }
};

struct FileFilter {
  bool top_level = false;

  static constexpr Field fields[]{field<&FileFilter::top_level>("topLevel", top_level_hint)};

  void narrow(Workspace& workspace, Conditions& conditions) const {
    FolderFilter{top_level}.narrow(workspace, conditions);
    if (workspace.role < Role::manager) conditions.push_back(is("isReceipt", false));
  }
};

struct UploadFile : Filed {
  using Base = Filed;

  static constexpr About about =
      taking_file(area.creates("upload_file", Role::member, "Store the request's body, of up to 10 MiB, as a file."),
                  most_file_bytes);

  Result<StoredFile> run(Workspace& workspace) const { return store_file(workspace, {*this}, *workspace.call->upload); }
};

struct DownloadFile : RecordId {
  using Base = RecordId;

  static constexpr About about = area.reads("download_file", Role::viewer, "Download a file.");

  Result<Download> run(Workspace& workspace) const { return download_file(workspace, id); }
};

constexpr Tool tools[]{
    listing<StoredFile, FileFilter>(
        area.reads("list_files", Role::viewer,
                   "List uploaded files and documents: names, sizes and types, never their contents.")),
    listing<Folder, FolderFilter>(
        area.reads("list_file_folders", Role::viewer, "List the folders that files are kept in.")),
};

constexpr Tool actions[]{
    workspace_tool<UploadFile>(),
    workspace_tool<DownloadFile>(),
    plain<StoredFile>(area.updates("update_file", Role::member, "Rename a file, or move it to another folder.")),
    plain<StoredFile>(area.deletes("delete_file", Role::member, "Delete a file for good. A receipt's file is kept.")),
    plain<Folder>(area.creates("create_file_folder", Role::member, "Create a folder.")),
    plain<Folder>(area.updates("update_file_folder", Role::member, "Rename a folder, or move it into another.")),
    plain<Folder>(area.deletes("delete_file_folder", Role::member, "Delete an empty folder.")),
};

constexpr const EntitySchema* entities[]{&entity_schema<StoredFile>, &entity_schema<Folder>};

Result<> add_demo_data(Workspace& workspace) {
  Folder folder;
  folder.name = "Templates";
  TRY(Entities<Folder>(workspace).save(folder));
  StoredFile file;
  file.name = "Kick-off agenda.md";
  file.folder_id = folder.id;
  MemoryFile agenda("# Kick-off\n\n1. Goals\n2. People and roles\n3. Dates\n");
  TRY(store_file(workspace, file, agenda));
  return {};
}

}  // namespace

constexpr Area files_area{.tools = tools, .actions = actions, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects
