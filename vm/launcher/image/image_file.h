// A snapshot in a file, and the reasons for which such a file is not trusted.
//
//   | header | globals | object starts | interned strings | heap | metadata |
//
// Each part begins on a page. The header names the build of tazza and the JDK that the image is
// for, and holds a checksum of the whole file.
//
// Reading a whole image takes longer than starting from it. So once its checksum has been found
// right, a seal is put beside it: a symbolic link that spells the file's inode and the time of its
// last change. The kernel moves that time at every write, and no program can set it. While the seal
// matches, the checksum is skipped. Copying an image, as tar or a container's layers do, breaks its
// seal, and a user who may not write beside the copy keeps a seal of their own elsewhere.
#pragma once

#include <optional>
#include <string>

#include "vm/core/snapshot.h"

namespace tazza::launcher {

// Null if the file is missing, stale or damaged, or if another user could have written it.
// `sealPlace` is asked where this user's seal belongs if none beside the image is intact. An empty
// answer also means beside it.
std::optional<Snapshot> mapImage(const std::string& path, const std::string& javaHome,
                                 std::string (*sealPlace)() = nullptr);

// Readers see the old file or the new one, whole. False, with `errno` set, if it leaves the old.
[[nodiscard]] bool writeImage(const std::string& path, const std::string& javaHome,
                              const Snapshot& snapshot);

}  // namespace tazza::launcher
