// Keeps the entries that a run needs, and saves them in a folder when it ends.
#pragma once

#include "reflect/closed_world/entry.h"

namespace tazza::closed_world {

// Ends the process if the folder cannot be made, or holds files that cannot be merged: better now
// than after a long run.
void prepareRecording();

// Any thread may call it.
void record(const Entry& entry);

// A failure is a warning, and leaves the folder's files as they were.
void saveRecording();

}  // namespace tazza::closed_world
