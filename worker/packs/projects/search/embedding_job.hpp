#pragma once

#include "worker/jobs/job.hpp"
#include "worker/packs/projects/records/entity.hpp"

namespace portico::projects {

// Embeds the knowledge items and tasks that lack a vector, a batch at a time, and ends when none does.
extern const JobKind embedding_job;

void start_embedding(Store& store);

// For those types' `after_put` and `on_delete`.
void embed_if_changed(Workspace& workspace, const EntitySchema& schema, Id id, const void* object, const void* before);
void erase_vector(Workspace& workspace, const EntitySchema& schema, Id id);

}  // namespace portico::projects
